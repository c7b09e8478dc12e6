// The scripted OpenAI-compatible model, as a program of its own, so that its CPU is nobody's.

import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { offer } from "./child";
import { type Call, CHUNKS, type ChatMessage, MODEL_NAME, mismatchOf, readCall, replyTo } from "./script";
import type { Workload } from "./workloads";

const USAGE = { prompt_tokens: 100, completion_tokens: CHUNKS, total_tokens: 100 + CHUNKS };

const calls: Call[] = [];
let replies = 0;
let bytes = 0;
let repeats = 1;
let paceMs = 0;
let held: Promise<void> | undefined;
let letGo = () => {};

async function answer(request: IncomingMessage, response: ServerResponse) {
  const { messages, stream } = (await json(request)) as { messages: ChatMessage[]; stream?: boolean };
  if (request.url !== "/v1/chat/completions" || !stream) throw new Error("Only streamed chat is served.");
  const call = readCall(messages);
  calls.push(call);
  bytes += Number(request.headers["content-length"]);

  const head = {
    id: `chatcmpl-${++replies}`,
    object: "chat.completion.chunk",
    created: 1,
    model: MODEL_NAME,
  };
  function send(fields: object) {
    const event = `data: ${JSON.stringify({ ...head, ...fields })}\n\n`;
    bytes += event.length;
    response.write(event);
  }
  response.writeHead(200, { "content-type": "text/event-stream" });
  for (const [index, piece] of replyTo(call).entries()) {
    const content = piece.repeat(repeats);
    const delta = index ? { content } : { role: "assistant", content };
    send({ choices: [{ index: 0, delta, finish_reason: null }] });
    if (held) await held;
    await (paceMs ? sleep(paceMs) : nextTurn());
  }
  send({ choices: [{ index: 0, delta: {}, finish_reason: "stop" }] });
  send({ choices: [], usage: USAGE });
  response.end("data: [DONE]\n\n");
}

const model = {
  /** Gives its base URL. */
  async listen(pace: number): Promise<string> {
    paceMs = pace;
    const server = createServer({ keepAliveTimeout: 600_000 }, (request, response) => {
      answer(request, response).catch((error) => response.writeHead(400).end(String(error)));
    });
    await once(server.listen({ port: 0, host: "127.0.0.1", backlog: 4096 }), "listening");
    return `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  },
  /** Judges the calls since the last check. */
  check: (workload: Workload) => mismatchOf(workload, calls.splice(0)),
  /** Counts the calls since the last check, in place of judging them. `bytes` is of requests and replies. */
  tally() {
    const texts = calls.reduce((sum, call) => sum + call.texts.length, 0);
    const tally = { calls: calls.splice(0).length, texts, bytes };
    bytes = 0;
    return tally;
  },
  /** Stops every reply after its next chunk, until `release`. */
  hold(): void {
    held = new Promise((resolve) => (letGo = resolve));
  },
  release(): void {
    held = undefined;
    letGo();
  },
  /** Changes the wait after each chunk. */
  setPace(pace: number): void {
    paceMs = pace;
  },
  /** Makes each chunk so many times as long. */
  lengthen(times: number): void {
    repeats = times;
  },
};

export type Model = typeof model;
offer(model);
