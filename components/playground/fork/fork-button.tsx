import { GitFork } from "lucide-react";
import dynamic from "next/dynamic";
import { useState } from "react";
import { IconButton } from "@/components/ui/icon-button";
import type { StepView } from "@/lib/chat/step-view";
import { useChat } from "../conversation-context";

const ForkDialog = dynamic(() => import("./fork-dialog").then((loaded) => loaded.ForkDialog), { ssr: false });

export function ForkButton({ step, className }: { step: StepView; className?: string }) {
  const isReadOnly = useChat((state) => state.isReadOnly);
  // Once opened, the dialog stays mounted, so that closing it by mistake loses no edit.
  const [isOpen, setOpen] = useState<boolean>();
  if (isReadOnly) return null;
  return (
    <>
      <IconButton
        size="xs"
        icon={GitFork}
        label={`Fork from ${step.label}`}
        tooltip="Fork from this step"
        className={className}
        onClick={() => setOpen(true)}
      />
      {isOpen !== undefined && <ForkDialog step={step} open={isOpen} onOpenChange={setOpen} />}
    </>
  );
}
