import type { CatalogView } from "./catalog-view";
import { checkReferences } from "./checks/references";
import { checkSchema } from "./checks/schema";
import { checkStructure } from "./checks/structure";
import type { Diagnostic } from "./diagnostic";
import { flowOf } from "./playbook";
import type { Resource } from "./resource";

/**
 * Everything that is wrong with a resource. The canvas, the JSON editor, the server actions and the API
 * all ask here. Without a catalog it gives only what needs none, which includes every error.
 */
export function diagnose(value: unknown, catalog?: CatalogView): Diagnostic[] {
  const malformed = checkSchema(value);
  if (malformed.length) return malformed;
  const resource = value as Resource;
  return [
    ...(resource.kind === "Playbook" ? checkStructure(flowOf(resource.spec)) : []),
    ...(catalog ? checkReferences(resource, catalog) : []),
  ];
}
