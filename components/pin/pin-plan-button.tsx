"use client";

import { Pin } from "lucide-react";
import { type ComponentProps, useState } from "react";
import { useChat } from "@/components/playground/conversation-context";
import { useHasRole } from "@/components/shell/caller";
import { Button } from "@/components/ui/button";
import { lazyDialog } from "@/components/ui/lazy-part";
import { useIsHydrated } from "@/components/ui/use-is-hydrated";

const PinDialog = lazyDialog(async () => (await import("./pin-dialog")).PinDialog);

type Look = Pick<ComponentProps<typeof Button>, "variant" | "size" | "className">;

/** For a run that has a plan. */
export function PinPlanButton({ runId, ...look }: { runId: string } & Look) {
  const [isOpen, setOpen] = useState(false);
  const isHydrated = useIsHydrated();
  const canEdit = useHasRole("editor");
  const isOwn = useChat((state) => !state.otherOwner);
  if (!canEdit || !isOwn) return null;
  return (
    <>
      <Button size="sm" icon={Pin} {...look} disabled={!isHydrated} onClick={() => setOpen(true)}>
        Pin this plan
      </Button>
      {isOpen && <PinDialog runId={runId} onClose={() => setOpen(false)} />}
    </>
  );
}
