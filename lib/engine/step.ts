import { messageOf } from "../spec/app-error";
import { type FlowNode, isBuiltinAgent, labelOf } from "../spec/playbook";
import { Suspended } from "./decisions";
import type { Placement, StepRef, StepSummary } from "./entry";
import { failure, Halt } from "./outcome";
import type { Scope } from "./scope";
import type { Turn } from "./turn";

/** Where the walk stands when it comes to a node. */
export interface Position {
  scope: Scope;
  /** The round of every enclosing loop, outermost first. */
  rounds: readonly number[];
  placement: Placement;
}

/** `writer@2.1#0` is the node "writer", in round 2 of the outer loop and 1 of the inner, after no handoff. */
export function stepAt(node: FlowNode, rounds: readonly number[], hops: number): StepRef {
  const name = node.id.replace(/[%@#/]/g, encodeURIComponent);
  return { stepId: `${name}${rounds.length ? `@${rounds.join(".")}` : ""}#${hops}`, nodeId: node.id };
}

/** Records a step's start and end around its work. Walking over a step again records nothing twice. */
export async function recordStep<Summary extends StepSummary>(
  { journal, signal }: Turn,
  { node, step, placement }: { node: FlowNode; step: StepRef; placement: Placement },
  work: () => Promise<Summary>,
): Promise<Summary> {
  const at = { ...step, path: step.stepId };
  if (journal.recall("step.ended", at.path)?.status === "completed") return work();

  if (!journal.sinceResume("step.started", at.path).length) {
    // A step that had begun is entered even so, to gather what finished inside it.
    if (!journal.recall("step.started", at.path)) signal.throwIfAborted();
    const kind = { nodeType: node.type, ...(isBuiltinAgent(node) && { isBuiltin: true }) };
    journal.append({ type: "step.started", ...at, ...kind, label: labelOf(node), ...placement });
  }
  try {
    const summary = await work();
    journal.append({ type: "step.ended", ...at, status: "completed", ...summary });
    return summary;
  } catch (thrown) {
    if (thrown instanceof Suspended) throw thrown;
    const halt = signal.aborted || thrown instanceof Halt ? thrown : unexpected(node, thrown);
    if (halt instanceof Halt && !journal.sinceResume("step.ended", at.path).length) {
      const status = halt.status === "failed" ? "failed" : "stopped";
      const error = halt.error?.nodeId === node.id ? halt.error : undefined;
      journal.append({ type: "step.ended", ...at, status, error });
    }
    throw halt;
  }
}

function unexpected(node: FlowNode, error: unknown): Halt {
  console.error(error);
  return failure("internal", node.id, `"${labelOf(node)}" hit an unexpected error: ${messageOf(error)}`);
}
