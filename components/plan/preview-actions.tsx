import { Pencil, Play } from "lucide-react";
import { use, useState } from "react";
import { RunIdContext, useChat, useConversation } from "@/components/playground/conversation-context";
import { focusMessageBox } from "@/components/playground/keyboard-focus";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { lazyDialog } from "@/components/ui/lazy-part";
import { useIsHydrated } from "@/components/ui/use-is-hydrated";
import { isBusy } from "@/lib/chat/conversation-state";
import type { Assignment } from "@/lib/spec/planner/plan";
import type { Planner } from "@/lib/spec/planner/schema";

const PlanDialog = lazyDialog(async () => (await import("./plan-dialog")).PlanDialog);

/** Runs a previewed plan, as it is or edited. */
export function PreviewActions({ assignments, planner }: { assignments: Assignment[]; planner: Planner }) {
  const runId = use(RunIdContext);
  const { runPlan } = useConversation();
  const mustWait = useChat(isBusy);
  const isHydrated = useIsHydrated();
  const [isEditing, setEditing] = useState(false);
  const [refusal, setRefusal] = useState<string>();

  async function run() {
    setRefusal(undefined);
    focusMessageBox();
    const result = await runPlan(runId, assignments);
    if (!result.ok) setRefusal(result.error.message);
  }

  return (
    <>
      <div className="flex flex-wrap gap-2">
        <Button size="sm" variant="primary" icon={Play} disabled={mustWait || !isHydrated} onClick={run}>
          Run this plan
        </Button>
        <Button size="sm" icon={Pencil} disabled={!isHydrated} onClick={() => setEditing(true)}>
          Edit plan
        </Button>
      </div>
      {refusal && <Callout tone="error">{refusal}</Callout>}
      {isEditing && (
        <PlanDialog assignments={assignments} planner={planner} onClose={() => setEditing(false)} />
      )}
    </>
  );
}
