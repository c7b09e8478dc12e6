import type { AgentBrief } from "./agent-brief";
import { askModel, isEmptyReply } from "./ask-model";
import { type AgentMessage, conversationFor } from "./conversation";
import type { StepRef, StepSummary } from "./entry";
import { flowTools, type Move, readMoves } from "./flow-tools";
import { type ModelReply, textOf, toolCallsOf } from "./model-call";
import { failure } from "./outcome";
import type { Scope } from "./scope";
import type { Turn } from "./turn";

export interface Visit {
  step: StepRef;
  brief: AgentBrief;
  scope: Scope;
  /** False once the chain has used all its handoffs. */
  mayHandOff: boolean;
}

/** Calls the agent's model, and answers its tool calls, until it replies with text or makes a move. */
export async function runAgentStep(turn: Turn, visit: Visit): Promise<StepSummary> {
  const { step, brief, scope } = visit;
  let text: string | undefined;
  let callsMade = 0;

  for (let call = 0; callsMade < brief.maxCalls; call++) {
    const path = `${step.stepId}/${call}`;
    const reply = await ask(turn, visit, path, call);
    callsMade += turn.journal.sinceResume("model.called", path).length;
    if (isEmptyReply(reply)) return finish(visit, text ?? "");

    const message: AgentMessage = {
      role: "agent",
      ...step,
      label: brief.label,
      parts: reply.parts,
      results: [],
    };
    scope.messages.push(message);
    if (textOf(reply.parts).trim()) text = textOf(reply.parts);
    if (!toolCallsOf(reply.parts).length) return finish(visit, text);

    const move = answerCalls(turn, visit, path, message);
    if (move) return { ...finish(visit, text), ...summaryOf(move) };
  }
  const message = `"${brief.label}" made its limit of ${brief.maxCalls} model calls without answering. Resume the run, or raise the Agent's maxCalls.`;
  throw failure("agent_call_limit", step.nodeId, message);
}

function ask(turn: Turn, { step, brief, scope }: Visit, path: string, call: number): Promise<ModelReply> {
  return askModel(turn, {
    step,
    path,
    label: brief.label,
    model: brief.model,
    mayBeEmpty: brief.mayBeEmpty,
    // With no tool but exit_loop, only a malformed reply leads to a second call.
    isRetry: call > 0 && !brief.flow.targets.length,
    buildRequest: () => ({
      system: brief.instruction,
      messages: conversationFor(step, scope.messages),
      tools: flowTools(brief.flow),
      arguments: brief.arguments,
    }),
  });
}

function answerCalls(turn: Turn, visit: Visit, callPath: string, message: AgentMessage): Move | undefined {
  const { step, brief } = visit;
  const calls = toolCallsOf(message.parts);
  const { move, answers } = readMoves(calls, brief.flow);
  if (move?.type === "handoff" && !visit.mayHandOff) {
    const reason = `"${brief.label}" cannot hand off to "${move.target.label}": the limit of ${turn.limits.handoffs} handoffs in a row is used up. Make the agents' descriptions overlap less, or raise the playbook's limits.handoffs.`;
    throw failure("handoff_limit", step.nodeId, reason);
  }
  for (const [index, { callId, name, arguments: input }] of calls.entries()) {
    const at = { ...step, path: `${callPath}/${index}` };
    const answer = answers[index];
    if (!answer) continue;
    const result = { callId, name, ...answer };
    turn.journal.appendOnce({ type: "tool.called", ...at, callId, name, arguments: input });
    turn.journal.appendOnce({ type: "tool.answered", ...at, result });
    message.results[index] = result;
  }
  return move;
}

/** With no text, the key and the output keep their values. */
function finish({ brief: { outputKey }, scope }: Visit, text: string | undefined): StepSummary {
  if (text) scope.output = text;
  if (text === undefined || !outputKey) return {};
  scope.write(outputKey, text);
  return { outputKey };
}

function summaryOf(move: Move): StepSummary {
  if (move.type === "exit") return { exitedLoop: true };
  return { handoff: { nodeId: move.target.nodeId, label: move.target.label } };
}
