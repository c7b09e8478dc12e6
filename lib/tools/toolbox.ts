import type { Effects } from "../engine/turn";
import type { CatalogView } from "../spec/catalog-view";
import type { Playbook } from "../spec/playbook";
import type { Kind } from "../spec/resource";
import { skillTools, templateTools } from "./knowledge-tools";

/** The tools of one execution of a run, from the resources that it pinned. */
export function openToolbox({ spec }: Playbook, catalog: Pick<CatalogView, "find">): Effects["toolsFor"] {
  const findAll = <K extends Kind>(kind: K, names: string[] = []) =>
    [...new Set(names)].flatMap((name) => catalog.find(kind, name) ?? []);

  return (agent) => [
    ...skillTools(findAll("Skill", [...(spec.skills ?? []), ...(agent?.spec.skills ?? [])])),
    ...templateTools(findAll("SpecTemplate", spec.spectemplates)),
  ];
}
