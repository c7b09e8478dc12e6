import type { Arguments } from "../spec/planner/arguments";
import type { Assignment, Plan } from "../spec/planner/plan";

// The part of the journal's format that only planned runs use.

/** What a planned run was started with, already checked. */
export interface PlanRequest {
  args: Arguments;
  dryRun?: boolean;
  /** Run in place of asking the planner. */
  plan?: Plan;
}

/** An op that another added while it ran. It waits for that one, unless `depends_on` is empty. */
export interface SpawnedOp extends Assignment {
  /** It goes on from the plan's positions, in the order in which spawns were accepted. */
  number: number;
  /** Its parent's id and its place among that one's spawns, such as `op-2.1`. */
  nodeId: string;
  spawnedBy: number;
  reason?: string;
}

/** Whether a file that the run owed is there and not empty. */
export interface Verdict {
  id: string;
  path: string;
  required: boolean;
  isMet: boolean;
}

/** A plan, with what the playbook made of it at the time. */
export interface AcceptedPlan extends Plan {
  spawnCapacity: number;
  /** Whether any role may spawn, were there capacity. */
  isReactive: boolean;
  /** Whether a synthesis is due even if nothing is spawned. */
  withSynthesis: boolean;
}

export type PlanEntry =
  | { type: "artifacts.given"; files: string[] }
  | ({ type: "plan.accepted" } & AcceptedPlan)
  | { type: "plan.steered"; text: string }
  /** The time for ops ran out. */
  | { type: "plan.cut" }
  /** What the clock and the other ops had made of the run when this op began. */
  | { type: "op.briefed"; shareSeconds?: number; filesWritten: number; steering: string[] }
  | { type: "op.spawned"; op: SpawnedOp }
  | { type: "op.skipped" }
  | { type: "artifact.written"; file: string; content: string }
  | { type: "artifacts.checked"; verdicts: Verdict[] };
