import type { CatalogView } from "../spec/catalog-view";
import { settingsOf } from "../spec/node-settings";
import type { FlowNode } from "../spec/playbook";
import { titleOf } from "../spec/resource";
import { keysIn } from "../spec/template";

/** What a node is found by besides its label: its id, type and agent, and the keys that it writes, reads or tests. */
export function searchTermsOf(node: FlowNode, catalog: Pick<CatalogView, "find">): string[] {
  const { agent, outputKey } = settingsOf(node, catalog);
  const keysRead = keysIn(agent?.spec.instruction ?? "").map(({ key }) => key);
  const terms = [
    node.id,
    node.type,
    node.ref,
    agent && titleOf(agent),
    outputKey,
    node.exitWhen,
    ...keysRead,
  ];
  return terms.filter((term) => term !== undefined);
}
