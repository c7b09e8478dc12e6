import { AppError } from "../spec/app-error";
import { viewOf } from "../spec/catalog-view";
import { diagnose } from "../spec/diagnose";
import { modelsIn, type Overrides, withOverrides } from "../spec/overrides";
import type { ResourceId } from "../spec/resource";
import { readWithDependencies } from "../store/resources";
import type { Database } from "../store/tables";
import type { DefaultModelSource } from "./default-model";

export const notFound = ({ kind, name }: ResourceId) =>
  new AppError("not_found", `There is no ${kind} named "${name}".`);

/** A saved playbook with all that it refers to, as they are now, and what is wrong with it. */
export async function loadPlaybook(
  db: Database,
  source: DefaultModelSource,
  name: string,
  overrides?: Overrides,
) {
  const id: ResourceId = { kind: "Playbook", name };
  const stored = await readWithDependencies(db, [id, ...modelsIn(overrides)]);
  const defaultModel = await source.read(db);
  const catalog = viewOf({
    resources: withOverrides(
      stored.map(({ resource }) => resource),
      overrides,
    ),
    hasDefaultModel: Boolean(defaultModel),
  });
  const playbook = catalog.find("Playbook", name);
  if (!playbook) throw notFound(id);
  return { playbook, catalog, stored, defaultModel, diagnostics: diagnose(playbook, catalog) };
}
