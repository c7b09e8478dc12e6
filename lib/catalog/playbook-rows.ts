import { type CatalogSnapshot, viewOf } from "../spec/catalog-view";
import { diagnose } from "../spec/diagnose";
import { blocksRunning, type Diagnostic } from "../spec/diagnostic";
import { flowOf, type LaunchMode, type Playbook } from "../spec/playbook";
import type { Stored } from "../studio/studio";
import { type FlowShape, plannedShapeOf, shapeOf } from "./flow-shape";
import { byTitle, type Summary, summaryOf } from "./rows";

export interface PlaybookRow extends Summary {
  shape: FlowShape;
  showOnHome: boolean;
  launchMode: LaunchMode;
  /** Why it cannot run, if it cannot. A fault of its own comes before a missing default model. */
  obstacle?: Diagnostic;
}

export function playbookRows(playbooks: Stored<Playbook>[], snapshot: CatalogSnapshot): PlaybookRow[] {
  const catalog = viewOf(snapshot);
  const rows = playbooks.map((stored) => {
    const { metadata, spec } = stored.resource;
    return {
      ...summaryOf(stored),
      description: metadata.description || spec.description,
      shape: spec.planner ? plannedShapeOf(spec.planner) : shapeOf(flowOf(spec)),
      showOnHome: spec.miaFlow?.showOnHome ?? false,
      launchMode: spec.miaFlow?.mode ?? "chat",
      obstacle: diagnose(stored.resource, catalog).find(blocksRunning),
    };
  });
  return rows.sort(byTitle);
}
