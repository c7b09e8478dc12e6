import dynamic from "next/dynamic";
import { useEffect, useEffectEvent, useState } from "react";
import { Spinner } from "@/components/ui/spinner";
import type { Focus } from "@/lib/trace/focus";
import { useFocus } from "./focus-context";

export const TracePanel = dynamic(async () => (await import("./trace-panel")).TracePanel, {
  ssr: false,
  loading: () => <Spinner className="m-auto text-faint" />,
});

export const TraceSheet = dynamic(async () => (await import("./trace-sheet")).TraceSheet, { ssr: false });

// React Flow is fetched only where a flow is drawn.
export const GraphView = dynamic(async () => (await import("./graph-view")).GraphView, {
  ssr: false,
  loading: () => <Spinner className="m-auto text-faint" />,
});

export const ROOM_AROUND_PX = 56;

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
