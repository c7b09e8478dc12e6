import { shallow } from "zustand/vanilla/shallow";
import type { CatalogView } from "../spec/catalog-view";
import { diagnose } from "../spec/diagnose";
import type { Diagnostic } from "../spec/diagnostic";
import { FlowTree } from "../spec/flow-tree";
import { flowOf, type Playbook, type PlaybookSpec } from "../spec/playbook";
import { titleOf } from "../spec/resource";

/** What follows from a playbook's spec. It outlives moves, so the positions in its tree may be old. */
export interface Analysis {
  tree: FlowTree;
  diagnostics: Diagnostic[];
  diagnosticsByNode: ReadonlyMap<string, Diagnostic[]>;
}

/** A spec in a sound envelope, so that a name not typed yet hides none of the flow's problems. */
export function envelopeFor<Spec>(spec: Spec, title?: string) {
  return { kind: "Playbook", metadata: { name: "playbook", title }, spec };
}

export function analyse(playbook: Playbook, catalog: CatalogView): Analysis {
  const diagnostics = diagnose(envelopeFor(playbook.spec, titleOf(playbook)), catalog);
  const diagnosticsByNode = new Map<string, Diagnostic[]>();
  for (const diagnostic of diagnostics) {
    // A missing default model is no fault of the node that happens to need it first.
    if (diagnostic.nodeId === undefined || diagnostic.code === "no_model") continue;
    diagnosticsByNode.set(diagnostic.nodeId, [
      ...(diagnosticsByNode.get(diagnostic.nodeId) ?? []),
      diagnostic,
    ]);
  }
  return { tree: new FlowTree(flowOf(playbook.spec)), diagnostics, diagnosticsByNode };
}

/** Whether the analysis of one playbook holds for the other: at most, nodes have moved. */
export function sharesAnalysis(before: Playbook, after: Playbook): boolean {
  return titleOf(before) === titleOf(after) && differsOnlyInPositions(before.spec, after.spec);
}

function differsOnlyInPositions(before: PlaybookSpec, after: PlaybookSpec): boolean {
  const oldNodes = flowOf(before).nodes;
  const newNodes = flowOf(after).nodes;
  return (
    equalBut("flow", before, after) &&
    equalBut("nodes", before.flow, after.flow) &&
    oldNodes.length === newNodes.length &&
    oldNodes.every((node, index) => equalBut("position", node, newNodes[index]))
  );
}

function equalBut(field: string, one?: object, other?: object): boolean {
  return one === other || shallow({ ...one, [field]: null }, { ...other, [field]: null });
}
