import type { Diagnostic } from "../spec/diagnostic";

/** The problem with a field, worded to stand under it: without the path that leads a schema message. */
export function fieldErrorOf(diagnostics: readonly Diagnostic[], field: string): string | undefined {
  const message = diagnostics.find(({ path }) => path.at(-1) === field)?.message;
  const repair = message?.split(`${field}: `).at(-1);
  return repair?.replace(/^./, (first) => first.toUpperCase());
}
