import { blocksRunning, type Diagnostic, formatPath, type JsonPath } from "../../spec/diagnostic";
import { setPlanner } from "../../spec/edits/planner";
import type { PlaybookSpec } from "../../spec/playbook";
import { capitalised } from "../../spec/text";

/** The error or warning at or below a path in the spec, worded to stand under its field. */
export function errorAt(diagnostics: readonly Diagnostic[], path: JsonPath, { below = true } = {}) {
  const found = diagnostics.find(
    (problem) =>
      blocksRunning(problem) &&
      path.every((part, index) => problem.path[index + 1] === part) &&
      (below || problem.path.length === path.length + 1),
  );
  const repair = found?.message.replace(`${formatPath(found.path)}: `, "");
  return repair && capitalised(repair);
}

/** Blanks the planner's field at a path. One faulty argument leaves the others declared. */
export function withoutPlannerField(spec: PlaybookSpec, [field = "", name, part]: JsonPath): PlaybookSpec {
  if (field !== "args" || name === undefined) return setPlanner(spec, { [field]: undefined });
  const others = Object.entries(spec.planner?.args ?? {}).filter(([key]) => key !== name);
  return setPlanner(spec, { args: Object.fromEntries(part ? [...others, [name, {}]] : others) });
}
