import type { CatalogView } from "./catalog-view";
import { checkHints } from "./checks/hints";
import { checkPlannerHints } from "./checks/planner-hints";
import { checkReferences } from "./checks/references";
import { checkSchema } from "./checks/schema";
import { checkStructure } from "./checks/structure";
import { checkTest } from "./checks/test";
import { blocksSaving, type Diagnostic } from "./diagnostic";
import { FlowTree } from "./flow-tree";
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
  const references = catalog ? checkReferences(resource, catalog) : [];
  if (resource.kind === "Test") return [...checkTest(resource), ...references];
  if (resource.kind !== "Playbook") return references;
  const { planner } = resource.spec;
  if (planner) return catalog ? [...references, ...checkPlannerHints(planner, catalog)] : [];

  const flow = flowOf(resource.spec);
  const tree = new FlowTree(flow);
  const structure = checkStructure(flow, tree);
  const hints = catalog && !structure.some(hidesHints) ? checkHints(flow.nodes, tree, catalog) : [];
  return [...structure, ...references, ...hints];
}

/** A broken tree, or one with no agent, would only get hints that go away once it is mended. */
const hidesHints = (problem: Diagnostic) =>
  problem.code === "no_agent" || (blocksSaving(problem) && problem.code !== "bad_condition");

/** A playbook's spec in a sound envelope, so that it can be checked by itself. */
export function envelopeFor<Spec>(spec: Spec, title?: string) {
  return { kind: "Playbook", metadata: { name: "playbook", title }, spec };
}

export const canSaveFlow = (flow: unknown) => !diagnose(envelopeFor({ flow })).some(blocksSaving);
