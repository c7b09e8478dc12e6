import type { ModelSpec } from "../spec/model";
import type { NodeType } from "../spec/playbook";
import type { ModelReply, TokenUsage, ToolResult } from "./model-call";
import type { RunError, TerminalStatus } from "./outcome";

// The journal's format. It is private, but it is stored: a change that old entries do not fit needs a
// new version, and a way to read the old one.
export const JOURNAL_VERSION = 1;

export interface NamedModel {
  name: string;
  spec: ModelSpec;
}

/** What a run uses, fixed when it starts. Resuming brings its Models up to date. */
export interface Pins {
  revisionIds: string[];
  defaultModel?: NamedModel;
}

export interface StepRef {
  stepId: string;
  nodeId: string;
}

/** A step's place under the controller above it. */
export interface Placement {
  parentStepId: string | null;
  round?: number;
  branch?: number;
}

export type LoopEndReason = "max_iterations" | "exit_loop" | "exit_when";

export interface StepSummary {
  outputKey?: string;
  handoff?: { nodeId: string; label: string };
  exitedLoop?: boolean;
  loop?: { reason: LoopEndReason; rounds: number };
}

export type NoticeCode = "context_trimmed" | "no_tools" | "tool_unavailable";

/** What a model's refusals have shown about it. */
export interface ModelFacts {
  hasNoTools?: boolean;
  /** The most conversation to send it, by our estimate. */
  conversationTokens?: number;
}

export type RunEntry =
  | { type: "run.created"; version: number; pins: Pins }
  | { type: "run.resumed"; pins: Pins }
  | { type: "run.started" }
  | { type: "run.waiting" }
  | { type: "run.ended"; status: TerminalStatus; error?: RunError };

/** `path` is the same on every walk: the step's id, then the round, call or tool call within the step. */
export type StepEntry = StepRef & { path: string } & (
    | ({ type: "step.started"; nodeType: NodeType; isBuiltin?: boolean; label: string } & Placement)
    | ({ type: "step.ended"; status: "completed" | "failed" | "stopped"; error?: RunError } & StepSummary)
    | { type: "loop.round"; round: number; maxRounds: number }
    | {
        type: "loop.checked";
        round: number;
        condition: string;
        holds: boolean;
        actual: string;
        note?: string;
      }
    /** A grant from the run's call budget. A retry takes nothing from it. */
    | { type: "model.called"; model: string; isRetry: boolean }
    | {
        type: "model.retried";
        cause: "error" | "empty";
        attempt: number;
        reason: string;
        delayMs: number;
        usage?: TokenUsage;
      }
    | { type: "model.replied"; model: string; reply: ModelReply }
    | { type: "model.failed"; error: RunError; usage?: TokenUsage }
    | { type: "tool.called"; callId: string; name: string; arguments: string }
    | { type: "approval.requested"; approvalId: string; callId: string; name: string; arguments: string }
    | { type: "approval.decided"; approvalId: string; callId: string; approved: boolean }
    /** From here on the call may have taken effect. */
    | { type: "tool.started"; isRepeatable: boolean }
    | { type: "tool.answered"; result: ToolResult }
    | { type: "notice"; code: NoticeCode; text: string }
    /** Its path is the Model's name, since it holds for every step. */
    | { type: "model.learned"; facts: ModelFacts }
  );

export type Entry = RunEntry | StepEntry;
export type EntryOf<Type extends StepEntry["type"]> = Extract<StepEntry, { type: Type }>;

/** A discarded reply is no extra call, but its tokens were spent. */
export function usageOf(entries: readonly Entry[]) {
  const total = { modelCalls: 0, inputTokens: 0, outputTokens: 0 };
  for (const entry of entries) {
    if (entry.type === "model.called" && !entry.isRetry) total.modelCalls++;
    const tokens =
      entry.type === "model.replied" ? entry.reply.usage : "usage" in entry ? entry.usage : undefined;
    total.inputTokens += tokens?.inputTokens ?? 0;
    total.outputTokens += tokens?.outputTokens ?? 0;
  }
  return total;
}

export function latestPins(entries: readonly Entry[]): Pins {
  return entries.findLast((entry) => "pins" in entry)?.pins ?? { revisionIds: [] };
}
