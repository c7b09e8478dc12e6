import { assertRole, type Caller, hasRole, roleToEdit } from "../access/caller";
import { AppError } from "../spec/app-error";
import { MOST_REPORTED } from "../spec/checks/schema";
import { diagnose } from "../spec/diagnose";
import { blocksSaving, type Diagnostic } from "../spec/diagnostic";
import { normalise } from "../spec/files/normalise";
import { isSameJson } from "../spec/json";
import { summarise } from "../spec/parse-input";
import type { Resource } from "../spec/resource";
import { findResource } from "../store/resources";
import type { Database } from "../store/tables";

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

/** Running a resource takes the role that saving it would. As in an import, a copy of a stored one is let by. */
export async function assertMayBring(db: Database, caller: Caller, resources: Resource[]): Promise<void> {
  if (resources.length) assertRole(caller, "editor", "run resources that are not saved");
  for (const resource of resources) {
    const { kind, metadata, spec } = resource;
    if (hasRole(caller, roleToEdit(kind))) continue;
    const stored = (await findResource(db, kind, metadata.name))?.resource;
    if (stored && [stored, normalise(stored)].some((copy) => isSameJson(copy.spec, spec))) continue;
    assertRole(
      caller,
      roleToEdit(kind),
      `run a ${kind} that is not in the catalog, as "${metadata.name}" is`,
    );
  }
}
