import { GitFork } from "lucide-react";
import { Button } from "@/components/ui/button";
import { useChat } from "../conversation-context";
import { useFork } from "./use-fork";

/** A retry keeps the revisions that its run began with, so this is the way on once an agent has been fixed. */
export function ForkWithEdits({ stepId }: { stepId: string }) {
  const { fork, isForking, refusal } = useFork();
  const isReadOnly = useChat((state) => state.isReadOnly);
  if (isReadOnly) return null;
  return (
    <>
      <Button size="sm" icon={GitFork} loading={isForking} onClick={() => fork({ stepId, latest: true })}>
        Fork with latest edits
      </Button>
      <p className="order-last w-full text-muted text-xs">
        {refusal ??
          "Only a fork or a new message uses edits made to the playbook or its agents since this turn began."}
      </p>
    </>
  );
}
