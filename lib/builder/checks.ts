import type { CatalogView } from "../spec/catalog-view";
import { checkPlaybook } from "../spec/checks/playbook";
import type { Diagnostic } from "../spec/diagnostic";
import type { Playbook } from "../spec/playbook";

export interface Checks {
  diagnose(playbook: Playbook, catalog: CatalogView): Diagnostic[];
  checkSchema(value: unknown): Diagnostic[];
}

/**
 * What an editor opens with, until `ALL_CHECKS` has brought zod and the schemas. A stored playbook has
 * passed those, and the server applies them at each save.
 */
export const FIRST_CHECKS: Checks = { diagnose: checkPlaybook, checkSchema: () => [] };
