import { useMemo, useState } from "react";
import { browserPorts } from "@/components/playground/browser-ports";
import { keptRows, type PlanRow, writtenFrom } from "@/lib/chat/plan-edits";
import type { ActionResult } from "@/lib/http/action-result";
import { type Assignment, readPlan } from "@/lib/spec/planner/plan";
import type { Planner } from "@/lib/spec/planner/schema";

export type PlanDraft = ReturnType<typeof usePlanDraft>;

/** A plan that is being edited. The browser keeps it until the server has taken it. */
export function usePlanDraft(runId: string, planner: Planner, original: PlanRow[]) {
  const slot = `plan/${runId}`;
  const [edited, setEdited] = useState(() => keptRows(browserPorts.loadDraft(slot)?.text));
  const [isSending, setSending] = useState(false);
  const [refusal, setRefusal] = useState<string>();
  const rows = edited ?? original;
  const read = useMemo(() => readPlan(writtenFrom(rows), planner), [rows, planner]);

  /** With no rows, the original comes back. */
  function change(next?: PlanRow[]) {
    setEdited(next);
    setRefusal(undefined);
    browserPorts.saveDraft(slot, { text: next ? JSON.stringify(next) : "" });
  }

  async function submit(send: (assignments: Assignment[]) => Promise<ActionResult<unknown>>) {
    if (!read.plan) return false;
    setSending(true);
    const result = await send(read.plan.assignments);
    setSending(false);
    setRefusal(result.ok ? undefined : result.error.message);
    if (result.ok) browserPorts.saveDraft(slot, { text: "" });
    return result.ok;
  }

  return { ...read, planner, rows, isEdited: edited !== undefined, isSending, refusal, change, submit };
}
