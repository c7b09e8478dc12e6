import { Play } from "lucide-react";
import { use, useMemo } from "react";
import { RunIdContext, useChat, useConversation } from "@/components/playground/conversation-context";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { isRunning } from "@/lib/chat/conversation-state";
import { rowsOf } from "@/lib/chat/plan-edits";
import type { Assignment } from "@/lib/spec/planner/plan";
import type { Planner } from "@/lib/spec/planner/schema";
import { PlanEditor, PlanProblems } from "./plan-editor";
import { usePlanDraft } from "./use-plan-draft";

interface PlanDialogProps {
  assignments: Assignment[];
  planner: Planner;
  onClose(): void;
}

export function PlanDialog({ assignments, planner, onClose }: PlanDialogProps) {
  const runId = use(RunIdContext);
  const { runPlan } = useConversation();
  const mustWait = useChat(isRunning);
  const original = useMemo(() => rowsOf(assignments), [assignments]);
  const draft = usePlanDraft(runId, planner, original);

  async function run() {
    if (await draft.submit((edited) => runPlan(runId, edited))) onClose();
  }

  const footer = (
    <div className="flex w-full flex-wrap justify-end gap-2">
      <PlanProblems draft={draft} />
      <Button variant="ghost" className="mr-auto" disabled={!draft.isEdited} onClick={() => draft.change()}>
        Discard edits
      </Button>
      <Button
        variant="primary"
        icon={Play}
        disabled={!draft.plan || mustWait}
        loading={draft.isSending}
        onClick={run}
      >
        Run edited plan
      </Button>
    </div>
  );

  return (
    <Dialog
      open
      onOpenChange={onClose}
      size="lg"
      title="Edit the plan"
      description="It runs as you leave it, and the planner is not asked again. Your edits are kept if you close this."
      footer={footer}
    >
      <PlanEditor draft={draft} />
    </Dialog>
  );
}
