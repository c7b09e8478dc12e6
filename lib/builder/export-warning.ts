import { blocksSaving } from "../spec/diagnostic";
import type { Resource } from "../spec/resource";
import { type EditorState, hasUnappliedJson } from "./editor-store";

/** What an export of the draft lacks, or "". `tests` is undefined when they could not be read. */
export function exportWarningOf(state: EditorState, tests: readonly Resource[] | undefined): string {
  const warnings = [
    hasUnappliedJson(state) && "The JSON that you typed has an error, so this is the last good version.",
    state.analysis.diagnostics.some(blocksSaving) &&
      "The playbook has errors. It cannot be imported until they are mended.",
    !tests && "Its tests could not be read from the server, so they are left out.",
  ];
  return warnings.filter(Boolean).join(" ");
}
