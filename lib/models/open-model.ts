import { setImmediate as nextTurn } from "node:timers/promises";
import type { LanguageModelV3, LanguageModelV3CallOptions } from "@ai-sdk/provider";
import { baseUrlOf, type ModelSpec } from "../spec/model";
import type { Connection } from "./connection";
import type { Protocol } from "./providers";
import type { Line } from "./with-connection";

// A provider's model compiles its schemas on first use, which costs more than the rest of a call. So the calls
// of one run share a model, and each finds its own connection by the signal that the provider hands to `fetch`.

/** An entry lasts as long as its spec, which a run reads once. */
const opened = new WeakMap<ModelSpec, { apiKey: string; model: LanguageModelV3 }>();
const connections = new WeakMap<AbortSignal, Connection>();

const fetchOnOwnConnection: typeof fetch = async (address, init) => {
  const connection = init?.signal && connections.get(init.signal);
  if (!connection) throw new Error("the provider made a request outside of a call");
  return connection.fetchEvents(address, init);
};

let lastTurn = Promise.resolve();

/**
 * A request leaves only once the event loop has turned. So calls that start together take a turn each, and
 * the first is on its way while the rest are still being put together.
 */
export function takeTurn(): Promise<void> {
  lastTurn = lastTurn.then(() => nextTurn());
  return lastTurn;
}

export function streamFrom(
  protocol: Protocol,
  spec: ModelSpec,
  { connection, apiKey }: Line,
  options: LanguageModelV3CallOptions,
) {
  let entry = opened.get(spec);
  if (entry?.apiKey !== apiKey) {
    const settings = { baseURL: baseUrlOf(spec).trim(), apiKey, fetch: fetchOnOwnConnection };
    entry = { apiKey, model: protocol.open(settings, spec.model?.trim() ?? "") };
    opened.set(spec, entry);
  }
  // It never fires: closing the connection is what stops a call.
  const { signal } = new AbortController();
  connections.set(signal, connection);
  return entry.model.doStream({ ...options, abortSignal: signal });
}
