import { APICallError, InvalidResponseDataError } from "@ai-sdk/provider";
import { type CallModel, ModelError } from "../engine/model-call";
import { DEFAULTS } from "../spec/limits";
import { baseUrlOf, type ModelSpec } from "../spec/model";
import { callSettings } from "./call-settings";
import { Connection } from "./connection";
import { streamFailure } from "./failures";
import { toPrompt, toTools } from "./prompt";
import { providerWords } from "./provider-words";
import { isOnOwnHost, protocolOf } from "./providers";
import { ReportedError, readReply } from "./read-reply";
import { createRedactor, type Redactor } from "./redact";
import { ReplyBuilder } from "./reply-builder";

export interface ModelCallerOptions {
  /** The key that may go to this Model's origin, if any. It may reject with a `ModelError`. */
  keyFor(spec: ModelSpec): Promise<string | undefined>;
}

export function createModelCaller({ keyFor }: ModelCallerOptions): CallModel {
  return async (spec, request, { signal, onDelta }) => {
    signal.throwIfAborted();
    const protocol = protocolOf(spec);
    const givenKey = await keyFor(spec).finally(() => signal.throwIfAborted());
    const apiKey = usableKey(spec, givenKey);
    const redactor = createRedactor(apiKey);
    const connection = new Connection(spec.stallSeconds ?? DEFAULTS.stallSeconds, redactor);
    const hangUp = () => connection.close();
    signal.addEventListener("abort", hangUp);
    try {
      signal.throwIfAborted();
      const settings = { baseURL: baseUrlOf(spec).trim(), apiKey, fetch: connection.fetch };
      const { stream } = await protocol.open(settings, spec.model?.trim() ?? "").doStream({
        ...callSettings(protocol, spec.arguments, request.arguments),
        prompt: toPrompt(request, protocol),
        tools: toTools(request, protocol),
      });
      return await readReply(stream, new ReplyBuilder(redactor, onDelta), connection, signal);
    } catch (error) {
      signal.throwIfAborted();
      const failure = connection.failure ?? explain(error, redactor);
      throw new ModelError(redactor.error(failure.message), failure.retry);
    } finally {
      signal.removeEventListener("abort", hangUp);
      hangUp();
    }
  };
}

/** Empty when the server needs none. */
function usableKey(spec: ModelSpec, given = ""): string {
  const key = given.trim();
  if (!key && isOnOwnHost(spec)) {
    const { host } = new URL(baseUrlOf(spec));
    throw new ModelError(`${host} needs an API key. Open the Model in the catalog and add one.`);
  }
  if (/[^ -~]/.test(key)) {
    throw new ModelError(
      "The Model's API key holds a line break or a character that no key has. Enter it again.",
    );
  }
  return key;
}

function explain(error: unknown, redactor: Redactor): ModelError {
  if (error instanceof ModelError) return error;
  const cause = error instanceof ReportedError ? error.cause : error;
  const words = providerWords(cause, redactor);
  // A provider throws, rather than reports, an error that comes first in its stream.
  const isFromStream =
    cause !== error || APICallError.isInstance(error) || InvalidResponseDataError.isInstance(error);
  if (isFromStream) return streamFailure(cause, words);
  return new ModelError(
    `The request could not be made: ${words}. Check the Model's and the Agent's arguments.`,
  );
}
