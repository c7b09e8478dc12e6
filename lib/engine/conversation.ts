import type { StepRef } from "./entry";
import { type ReplyPart, type RequestMessage, type ToolResult, textOf, toolCallsOf } from "./model-call";

export interface AgentMessage extends StepRef {
  role: "agent";
  label: string;
  parts: ReplyPart[];
  /** In the order of the calls among `parts`. Kept with them, so that the two are never parted. */
  results: (ToolResult | null)[];
}

export type Message = { role: "user"; text: string } | AgentMessage;

const YOUR_TURN = "It is your turn again. Continue, following your instructions.";
export const INTERRUPTED =
  "This call was interrupted before it gave a result. It may or may not have taken effect.";

/** The conversation as one node's model is sent it: its own messages as they were, and others' as reports. */
export function conversationFor(step: StepRef, messages: readonly Message[]): RequestMessage[] {
  const request: RequestMessage[] = [];
  let ownStepJustHeard: string | undefined;

  // A provider wants a user's turn between two of the assistant's, and to end on.
  const promptIfNewStep = (stepId: string) => {
    if (ownStepJustHeard !== undefined && ownStepJustHeard !== stepId)
      request.push({ role: "user", text: YOUR_TURN });
  };

  for (const message of messages) {
    if (message.role === "agent" && message.nodeId === step.nodeId) {
      promptIfNewStep(message.stepId);
      request.push(...asOwn(message));
      ownStepJustHeard = message.stepId;
      continue;
    }
    const text = message.role === "user" ? message.text : asReport(message);
    if (!text) continue;
    request.push({ role: "user", text });
    ownStepJustHeard = undefined;
  }
  promptIfNewStep(step.stepId);
  return request;
}

function asOwn({ parts, results }: AgentMessage): RequestMessage[] {
  const answers = toolCallsOf(parts).map(
    ({ callId, name }, index) => results[index] ?? { callId, name, text: INTERRUPTED, isError: true },
  );
  const reply: RequestMessage = { role: "assistant", parts };
  return answers.length ? [reply, { role: "tool", results: answers }] : [reply];
}

function asReport({ label, parts }: AgentMessage): string | undefined {
  const text = textOf(parts);
  return text.trim() ? `[${label}] said:\n${text}` : undefined;
}
