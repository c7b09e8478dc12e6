import { useEffect, useEffectEvent, useState } from "react";
import { lazyDialog, lazyPart } from "@/components/ui/lazy-part";
import type { Focus } from "@/lib/trace/focus";
import { useFocus } from "./focus-context";

export const TracePanel = lazyPart(async () => (await import("./trace-panel")).TracePanel);

export const TraceSheet = lazyDialog(async () => (await import("./trace-sheet")).TraceSheet);

export function useOpenings({ store }: Focus, onOpen: () => void) {
  const open = useEffectEvent(onOpen);
  useEffect(() => store.subscribe((now, before) => now.openings !== before.openings && open()), [store]);
}

/** For a chat whose host has no panel: a step is still inspected, in a sheet. */
export function StepSheet() {
  const [isOpen, setOpen] = useState(false);
  useOpenings(useFocus(), () => setOpen(true));
  return isOpen && <TraceSheet hasFlow={false} onClose={() => setOpen(false)} />;
}
