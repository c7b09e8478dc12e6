import type { StepRef } from "./entry";
import type { ToolDefinition } from "./model-call";

export interface Answer {
  text: string;
  isError: boolean;
}

/** A call's place in the journal. */
export type CallPlace = StepRef & { path: string };

export interface ToolDetails extends Omit<ToolDefinition, "name"> {
  /** It is read-only or idempotent, so a call that a crash cut off may be made again. */
  isRepeatable: boolean;
  /** Why its server could not describe it. The tool is still offered, and the step shows this. */
  problem?: string;
  /** It is not offered for now. A call to it is still answered. */
  isWithheld?: boolean;
}

/**
 * A tool that acts outside the flow. Its name and whether it needs approval follow from the run's pinned
 * resources alone, so every walk agrees on them. Both methods reject only with the signal's reason.
 */
export interface AgentTool {
  /** As the model knows it: unique among the agent's tools. */
  name: string;
  needsApproval: boolean;
  /** It acts only on the run itself, so a fork or a replay calls it again instead of reusing its result. */
  isInternal?: boolean;
  /** Asked before every use, so it should remember. */
  describe(signal: AbortSignal): Promise<ToolDetails>;
  run(input: Record<string, unknown>, signal: AbortSignal, at: CallPlace): Promise<Answer>;
}
