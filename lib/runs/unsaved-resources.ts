import { AppError } from "../spec/app-error";
import { MOST_REPORTED } from "../spec/checks/schema";
import { diagnose } from "../spec/diagnose";
import { blocksSaving, type Diagnostic } from "../spec/diagnostic";
import { summarise } from "../spec/parse-input";
import type { Resource } from "../spec/resource";

/** The resources that a request brings, checked as for a save, less those that a run of `playbook` cannot use. */
export function readUnsaved(values: readonly unknown[], playbook: string): Resource[] {
  const errors: Diagnostic[] = [];
  for (const [index, value] of values.entries()) {
    if (errors.length >= MOST_REPORTED) break;
    for (const error of diagnose(value).filter(blocksSaving))
      errors.push({ ...error, path: ["resources", index, ...error.path] });
  }
  if (errors.length) throw new AppError("invalid", `resources: ${summarise(errors)}`, errors);
  return (values as Resource[]).filter(({ kind, metadata }) =>
    kind === "Playbook" ? metadata.name === playbook : kind !== "Test",
  );
}
