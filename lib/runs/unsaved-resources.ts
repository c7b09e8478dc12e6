import { AppError } from "../spec/app-error";
import { diagnose } from "../spec/diagnose";
import { blocksSaving } from "../spec/diagnostic";
import { summarise } from "../spec/parse-input";
import type { Resource } from "../spec/resource";

/** The resources that a request brings, checked as for a save, less those that a run of `playbook` cannot use. */
export function readUnsaved(values: readonly unknown[], playbook: string): Resource[] {
  const errors = values.flatMap((value, index) =>
    diagnose(value)
      .filter(blocksSaving)
      .map((error) => ({ ...error, path: ["resources", index, ...error.path] })),
  );
  if (errors.length) throw new AppError("invalid", `resources: ${summarise(errors)}`, errors);
  return (values as Resource[]).filter(({ kind, metadata }) =>
    kind === "Playbook" ? metadata.name === playbook : kind !== "Test",
  );
}
