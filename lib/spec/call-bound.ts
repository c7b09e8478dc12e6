import type { CatalogView } from "./catalog-view";
import type { FlowTree } from "./flow-tree";
import { DEFAULTS } from "./limits";
import { settingsOf } from "./node-settings";
import type { FlowNode, PlaybookSpec } from "./playbook";
import { handoffGroupOf } from "./sight";

/** The most model calls that can be made, not counting retries. Both are capped by `limits.modelCalls`. */
export interface CallBound {
  turn: number;
  /** Whether the turn can reach `limits.modelCalls`. */
  isCapped: boolean;
  /** For one visit to a node, with all that runs below it and all that it hands off to. */
  byNode: ReadonlyMap<string, number>;
}

/** Past this many handoffs, each further one is taken to reach the group's dearest agent. */
const HANDOFFS_FOLLOWED = 100;

export function callBoundOf(
  spec: PlaybookSpec,
  tree: FlowTree,
  catalog: Pick<CatalogView, "find">,
): CallBound {
  const cap = spec.limits?.modelCalls ?? DEFAULTS.modelCalls;
  const handoffs = spec.limits?.handoffs ?? DEFAULTS.handoffs;
  const byNode = new Map<string, number>();
  const boundOf = ({ id }: FlowNode) => byNode.get(id) ?? 0;

  function callsOfVisit(node: FlowNode): number {
    const { agent, model } = settingsOf(node, catalog);
    if (model && catalog.find("Model", model)?.spec.provider === "a2a") return 1;
    const hasTools =
      tree.childrenOf(node.id).length ||
      tree.parentOf(node.id)?.type === "agent" ||
      spec.skills?.length ||
      spec.spectemplates?.length ||
      agent?.spec.skills?.length ||
      agent?.spec.tools?.some((name) => catalog.find("Tool", name)?.spec.enabled !== false);
    return hasTools ? (agent?.spec.maxCalls ?? DEFAULTS.agentCalls) : 1;
  }

  // From the leaves up, so that whatever is below a node is already known.
  for (const node of tree.levels().reverse().flat()) {
    if (node.type !== "agent") {
      const round = tree.childrenOf(node.id).reduce((total, child) => total + boundOf(child), 0);
      const rounds = node.type === "loop" ? (node.maxIterations ?? DEFAULTS.loopRounds) : 1;
      byNode.set(node.id, Math.min(cap, round * rounds));
    } else if (tree.parentOf(node.id)?.type !== "agent") {
      const own = new Map(handoffGroupOf(tree, node).map((agent) => [agent, callsOfVisit(agent)]));
      for (const [{ id }, calls] of worstChains(tree, own, handoffs, boundOf))
        byNode.set(id, Math.min(cap, calls));
    }
  }

  // A later turn may start at whichever agent held the conversation.
  const starts = tree.roots.flatMap((root) =>
    root.type === "agent" && spec.nextTurn !== "root" ? handoffGroupOf(tree, root) : root,
  );
  const turn = Math.max(0, ...starts.map(boundOf));
  return { turn, isCapped: turn === cap, byNode };
}

/** For each agent of a group, the dearest chain that starts there. `own` is the cost of one visit to each. */
function worstChains(
  tree: FlowTree,
  own: ReadonlyMap<FlowNode, number>,
  handoffs: number,
  boundOfController: (node: FlowNode) => number,
): ReadonlyMap<FlowNode, number> {
  let worst = own;
  for (let allowed = 1; allowed <= Math.min(handoffs, HANDOFFS_FOLLOWED); allowed++) {
    const shorter = worst;
    const costOf = (node: FlowNode) => shorter.get(node) ?? boundOfController(node);
    const dearest = new Map(
      [...own.keys()].map((agent) => [agent, twoDearest(tree.childrenOf(agent.id), costOf)]),
    );
    const longer = new Map<FlowNode, number>();
    for (const [agent, calls] of own) {
      const parent = tree.parentOf(agent.id);
      const siblings = parent && dearest.get(parent);
      const upwards = parent && siblings ? [parent, ...siblings.filter((sibling) => sibling !== agent)] : [];
      const targets = [...(dearest.get(agent) ?? []), ...upwards];
      longer.set(agent, calls + Math.max(0, ...targets.map(costOf)));
    }
    // A lone agent can only hand off to a controller, which ends the chain.
    if (own.size === 1) return longer;
    worst = longer;
  }
  const rest = Math.max(0, handoffs - HANDOFFS_FOLLOWED) * Math.max(...own.values());
  return new Map([...worst].map(([agent, calls]) => [agent, calls + rest]));
}

/** Two, so that each child still finds its dearest sibling. */
function twoDearest(nodes: readonly FlowNode[], costOf: (node: FlowNode) => number): readonly FlowNode[] {
  return nodes.length <= 2 ? nodes : nodes.toSorted((one, other) => costOf(other) - costOf(one)).slice(0, 2);
}
