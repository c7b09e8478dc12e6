import type { AgentTool, Answer, CallPlace } from "./agent-tool";
import { INTERRUPTED } from "./conversation";
import type { ToolCallPart } from "./model-call";
import type { Walk } from "./turn";

const DENIED = "The user denied this call, so it was not made. Do not try it again unless they ask.";

export interface ToolUse {
  at: CallPlace;
  call: ToolCallPart;
  tool: AgentTool;
  input: Record<string, unknown>;
}

/** Asks for approval, unless the call needs none or has had its answer. */
export function requestApproval({ journal }: Walk, { at, call, tool }: ToolUse): void {
  if (!tool.needsApproval || journal.recall("approval.decided", at.path)) return;
  if (journal.sinceResume("approval.requested", at.path).length) return;
  const approvalId =
    journal.recall("approval.requested", at.path)?.approvalId ?? journal.freeApprovalId(call.callId);
  const { callId, name, arguments: input } = call;
  journal.append({ type: "approval.requested", ...at, approvalId, callId, name, arguments: input });
}

/** Makes a call that the journal holds no answer to. Gives nothing while it waits for approval. */
export async function callTool(walk: Walk, use: ToolUse): Promise<Answer | undefined> {
  const { journal, signal } = walk;
  const { at, tool, input } = use;
  signal.throwIfAborted();

  const approved = tool.needsApproval ? readDecision(walk, use) : true;
  if (approved === undefined) return undefined;
  if (!approved) return { text: DENIED, isError: true };

  const started = journal.recall("tool.started", at.path);
  if (started && !started.isRepeatable) return { text: INTERRUPTED, isError: true };

  // The mark is part of the call: one that is marked and then held back would count as interrupted.
  const call = async () => {
    if (!started) {
      const { isRepeatable } = await tool.describe(signal);
      signal.throwIfAborted();
      journal.append({ type: "tool.started", ...at, isRepeatable });
    }
    await journal.flush();
    return tool.run(input, signal, at);
  };
  return walk.admit?.(call, signal) ?? call();
}

function readDecision({ journal, decisions }: Walk, { at, call }: ToolUse): boolean | undefined {
  const recorded = journal.recall("approval.decided", at.path);
  if (recorded) return recorded.approved;
  const approvalId = journal.recall("approval.requested", at.path)?.approvalId;
  const approved = approvalId === undefined ? undefined : decisions.get(approvalId);
  if (approvalId === undefined || approved === undefined) return undefined;
  journal.append({ type: "approval.decided", ...at, approvalId, callId: call.callId, approved });
  return approved;
}
