// What the model says, and what it must be asked.

import { createHash } from "node:crypto";
import { batchesOf, stepsOf, type Workload } from "./workloads";

export const MODEL_NAME = "scripted";
export const CHUNKS = 20;

export interface Call {
  instruction: string;
  /** The question, then the earlier replies. */
  texts: string[];
}

export interface ChatMessage {
  role: string;
  content: string | { text: string }[];
}

/** No two calls of a sample get the same reply, so one that reaches the wrong history is noticed. */
export function replyTo({ instruction, texts }: Call): string[] {
  const mark = createHash("sha256").update(`${instruction} ${texts[0]} ${texts.length}`).digest("hex");
  return Array.from(
    { length: CHUNKS },
    (_, index) => `${index ? " " : ""}${mark.slice(3 * index, 3 * index + 5)}`,
  );
}

export function expectedCalls(workload: Workload): Call[] {
  return batchesOf(workload)
    .flat()
    .flatMap((question) => {
      const history = [question];
      return stepsOf(workload).map(({ instruction }) => {
        const call = { instruction, texts: [...history] };
        if (workload.shape !== "parallel") history.push(replyTo(call).join(""));
        return call;
      });
    });
}

/** Playbook Studio and ADK name the agent that spoke. The others send its reply as the assistant's. */
const ATTRIBUTION = /^(For context:\s*)?\[agent\d+\] said:\s/;

/**
 * Leaves out only what frameworks spell differently: an earlier text's role, its attribution, and whether it
 * is a message, a part of one or a paragraph.
 */
export function readCall(messages: ChatMessage[]): Call {
  const textsOf = ({ content }: ChatMessage) =>
    typeof content === "string" ? [content] : content.map(({ text }) => text);
  const instructions = messages.filter(({ role }) => role === "system");
  const others = messages.filter(({ role }) => role !== "system");
  return {
    instruction: instructions.flatMap(textsOf).join("\n"),
    texts: others
      .flatMap(textsOf)
      .flatMap((text) => text.split("\n\n").filter(Boolean))
      .map((text) => text.replace(ATTRIBUTION, "")),
  };
}

/** How the calls differ from the workload's, if they do. Their order is free: each history fixes its own. */
export function mismatchOf(workload: Workload, calls: Call[]): string | undefined {
  const expected = expectedCalls(workload);
  if (calls.length !== expected.length) return `It made ${calls.length} calls, not ${expected.length}.`;
  const awaited = new Set(expected.map((call) => JSON.stringify(call)));
  const stray = calls.find((call) => !awaited.delete(JSON.stringify(call)));
  return stray && `This call is repeated, or is not the workload's: ${JSON.stringify(stray).slice(0, 1000)}`;
}
