import type { Decisions } from "../engine/decisions";
import { Halt } from "../engine/outcome";
import { type Controls, readControls } from "../store/controls";
import type { Database } from "../store/tables";

/** How people's requests reach a walk that is under way. */
export interface Handle {
  stop: AbortController;
  decisions: Decisions;
}

export function applyControls(controls: Controls, { stop, decisions }: Handle): void {
  if (controls.isCancelled) stop.abort(new Halt("cancelled"));
  decisions.setPaused(controls.isPaused);
  decisions.steer(controls.steering);
  for (const { approvalId, approved } of controls.approvals) {
    if (approved !== undefined) decisions.set(approvalId, approved);
  }
}

export async function hearControls(db: Database, runId: string, handle: Handle): Promise<void> {
  const controls = await readControls(db, runId);
  if (controls) applyControls(controls, handle);
}
