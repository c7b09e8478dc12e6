import { blocksRunning, type Diagnostic } from "../spec/diagnostic";
import { capitalised } from "../spec/text";

/** The error or warning of a field, worded to stand under it: without the path that leads a schema message. */
export function fieldErrorOf(diagnostics: readonly Diagnostic[], field: string): string | undefined {
  const message = diagnostics.find(
    (problem) => blocksRunning(problem) && problem.path.at(-1) === field,
  )?.message;
  const repair = message?.split(`${field}: `).at(-1);
  return repair && capitalised(repair);
}
