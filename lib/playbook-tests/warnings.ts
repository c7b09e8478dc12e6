import type { Entry, StepEntry } from "../engine/entry";
import { StepTree } from "../engine/step-tree";
import { cutShort } from "../spec/text";

/** A tool's error can be a whole page. */
const LONGEST_ERROR = 300;

function warningOf(entry: StepEntry): string | undefined {
  if (entry.type === "notice") return entry.text;
  if (entry.type !== "tool.answered" || !entry.result.isError) return undefined;
  return `Its call of ${entry.result.name} failed. ${cutShort(entry.result.text, LONGEST_ERROR)}`;
}

/** What a run's agents went on in spite of, each told once. */
export function warningsIn(entries: readonly Entry[]): string[] {
  const steps = new StepTree(entries);
  const warnings = new Set<string>();
  for (const entry of entries) {
    if (!("stepId" in entry)) continue;
    const warning = warningOf(entry);
    if (warning) warnings.add(`${steps.step(entry.stepId)?.label ?? entry.nodeId}: ${warning}`);
  }
  return [...warnings];
}
