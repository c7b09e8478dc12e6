import type { CatalogView } from "./catalog-view";
import { checkPlannerHints } from "./checks/planner-hints";
import { checkPlaybook } from "./checks/playbook";
import { checkReferences } from "./checks/references";
import { checkSchema } from "./checks/schema";
import { checkTest } from "./checks/test";
import { blocksSaving, type Diagnostic } from "./diagnostic";
import { envelopeFor } from "./playbook";
import type { Resource } from "./resource";

/**
 * Everything that is wrong with a resource. The canvas, the JSON editor, the server actions and the API
 * all ask here. Without a catalog it gives only what needs none, which includes every error.
 */
export function diagnose(value: unknown, catalog?: CatalogView): Diagnostic[] {
  const malformed = checkSchema(value);
  if (malformed.length) return malformed;
  const resource = value as Resource;
  if (resource.kind === "Playbook") {
    const { planner } = resource.spec;
    return [
      ...checkPlaybook(resource, catalog),
      ...(planner && catalog ? checkPlannerHints(planner, catalog) : []),
    ];
  }
  const references = catalog ? checkReferences(resource, catalog) : [];
  return resource.kind === "Test" ? [...checkTest(resource), ...references] : references;
}

export const canSaveFlow = (flow: unknown) => !diagnose(envelopeFor({ flow })).some(blocksSaving);
