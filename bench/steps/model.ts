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

async function answer(request: IncomingMessage, response: ServerResponse, paceMs: number) {
  const { messages, stream } = (await json(request)) as { messages: ChatMessage[]; stream?: boolean };
  if (request.url !== "/v1/chat/completions" || !stream) throw new Error("Only streamed chat is served.");
  const call = readCall(messages);
  calls.push(call);

  const head = {
    id: `chatcmpl-${++replies}`,
    object: "chat.completion.chunk",
    created: 1,
    model: MODEL_NAME,
  };
  const send = (fields: object) => response.write(`data: ${JSON.stringify({ ...head, ...fields })}\n\n`);
  response.writeHead(200, { "content-type": "text/event-stream" });
  for (const [index, content] of replyTo(call).entries()) {
    const delta = index ? { content } : { role: "assistant", content };
    send({ choices: [{ index: 0, delta, finish_reason: null }] });
    await (paceMs ? sleep(paceMs) : nextTurn());
  }
  send({ choices: [{ index: 0, delta: {}, finish_reason: "stop" }] });
  send({ choices: [], usage: USAGE });
  response.end("data: [DONE]\n\n");
}

const model = {
  /** Gives its base URL. */
  async listen(paceMs: number): Promise<string> {
    const server = createServer({ keepAliveTimeout: 600_000 }, (request, response) => {
      answer(request, response, paceMs).catch((error) => response.writeHead(400).end(String(error)));
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    return `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  },
  /** Judges the calls since the last check. */
  check: (workload: Workload) => mismatchOf(workload, calls.splice(0)),
};

export type Model = typeof model;
offer(model);
