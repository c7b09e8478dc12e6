import type { IncomingHttpHeaders } from "node:http";
import { json } from "node:stream/consumers";
import { type Loopback, listen, openEventStream, sendEvent } from "./loopback";

/** An event with a `type` is sent under that name, as Anthropic and OpenAI do. */
export type WireEvent = { type?: string } & Record<string, unknown>;

/** A piece of a reply, which each provider's file puts into that provider's events. */
export type Block =
  | { text: string; signature?: string }
  | { thinking: string; signature?: string }
  | { call: string; id: string; input: object; signature?: string };

export interface ProviderApi {
  /** What a base URL has after the origin. */
  basePath: string;
  endpoint: RegExp;
  keyHeader: string;
  events(blocks: Block[]): WireEvent[];
}

export interface ProviderServer extends Loopback {
  url: string;
  requests: { headers: IncomingHttpHeaders; body: unknown }[];
}

export const USAGE = { input: 11, output: 7 };

/** Answers each request with the next of `replies`. */
export async function startProviderServer(
  api: ProviderApi,
  ...replies: WireEvent[][]
): Promise<ProviderServer> {
  const requests: ProviderServer["requests"] = [];
  const server = await listen(async (request, response) => {
    if (!api.endpoint.test(request.url ?? "")) return response.writeHead(404).end();
    if (!request.headers[api.keyHeader]) return response.writeHead(401).end();
    requests.push({ headers: request.headers, body: await json(request) });
    const events = replies.shift();
    if (!events) throw new Error("No reply is left.");
    openEventStream(response);
    for (const event of events) await sendEvent(response, event, event.type);
    response.end();
  });
  return { ...server, url: server.origin + api.basePath, requests };
}
