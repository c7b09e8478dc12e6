import { checkSchema } from "../spec/checks/schema";
import type { Diagnostic } from "../spec/diagnostic";
import { patch } from "../spec/edits/patch";
import { formatJson, locateProblems, parseJsonText, type TextProblem } from "../spec/json-text";
import { envelopeFor, type PlaybookSpec } from "../spec/playbook";
import { commit } from "./draft";
import { type Draft, type EditorStore, hasUnappliedJson } from "./editor-store";

export const jsonTextOf = ({ playbook, typedJson }: Pick<Draft, "playbook" | "typedJson">) =>
  typedJson?.text ?? formatJson(playbook.spec);

/** Text with the shape of a spec replaces the spec, even if its flow has errors: those can be drawn. */
export function typeJson(store: EditorStore, text: string): void {
  const { playbook, typedJson } = store.getState();
  const { spec } = readSpec(text);
  if (!spec) {
    const status = typedJson?.status === "overtaken" ? "overtaken" : "unapplied";
    commit(store, { typedJson: { text, status } }, "json");
    return;
  }
  const isUnchanged = JSON.stringify(spec) === JSON.stringify(playbook.spec);
  const changed = isUnchanged ? playbook : patch(playbook, { spec });
  commit(store, { playbook: changed, typedJson: { text, status: "applied" } }, "json");
}

/** What keeps the text from being applied or, when nothing does, the playbook's diagnostics. */
export function jsonProblemsOf(draft: Pick<Draft, "playbook" | "typedJson">, diagnostics: Diagnostic[]) {
  const text = jsonTextOf(draft);
  return hasUnappliedJson(draft) ? readSpec(text).problems : locateInSpec(text, diagnostics);
}

function readSpec(text: string): { spec?: PlaybookSpec; problems: TextProblem[] } {
  const { value, problem } = parseJsonText(text);
  if (problem) return { problems: [problem] };
  const faults = checkSchema(envelopeFor(value));
  return faults.length
    ? { problems: locateInSpec(text, faults) }
    : { spec: value as PlaybookSpec, problems: [] };
}

function locateInSpec(text: string, diagnostics: Diagnostic[]): TextProblem[] {
  const fromSpec = diagnostics.map((diagnostic) => ({ ...diagnostic, path: diagnostic.path.slice(1) }));
  return locateProblems(text, fromSpec);
}
