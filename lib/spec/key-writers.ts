import type { CatalogView } from "./catalog-view";
import type { FlowTree } from "./flow-tree";
import { settingsOf } from "./node-settings";
import type { FlowNode } from "./playbook";

/** Which nodes write which keys, for a whole flow and below each node. */
export class KeyWriters {
  readonly #keyOf = new Map<string, string>();
  readonly #all = new Map<string, FlowNode[]>();
  readonly #below = new Map<string, Map<string, FlowNode[]>>();

  constructor(tree: FlowTree, catalog: Pick<CatalogView, "find">) {
    for (const node of tree.levels().flat()) {
      const key = settingsOf(node, catalog).outputKey;
      if (!key) continue;
      this.#keyOf.set(node.id, key);
      addTo(this.#all, key, node);
      for (const { id } of [node, ...tree.ancestorsOf(node.id)]) {
        const writers = this.#below.get(id) ?? new Map<string, FlowNode[]>();
        this.#below.set(id, writers);
        addTo(writers, key, node);
      }
    }
  }

  keyOf(nodeId: string): string | undefined {
    return this.#keyOf.get(nodeId);
  }

  keys(): Iterable<string> {
    return this.#all.keys();
  }

  of(key: string): readonly FlowNode[] {
    return this.#all.get(key) ?? [];
  }

  /** The writers of each key, among this node and all below it. */
  within(nodeId: string): ReadonlyMap<string, readonly FlowNode[]> {
    return this.#below.get(nodeId) ?? new Map();
  }
}

function addTo(writers: Map<string, FlowNode[]>, key: string, node: FlowNode) {
  const nodes = writers.get(key);
  if (nodes) nodes.push(node);
  else writers.set(key, [node]);
}
