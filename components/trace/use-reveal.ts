import { type RefObject, useEffect } from "react";
import { useConversation } from "@/components/playground/conversation-context";
import { useFocus } from "./focus-context";

/** Scrolls the conversation to what was picked in the panel. `hold` stops it following the stream. */
export function useReveal(scrollerRef: RefObject<HTMLElement | null>, hold: () => void) {
  const { store } = useConversation();
  const focus = useFocus();

  useEffect(() => {
    function reveal() {
      const { runIds, turns } = store.getState();
      const { runId = runIds.at(-1) ?? "", stepId, nodeId } = focus.store.getState();
      if (nodeId && !stepId) return;
      const turn = scrollerRef.current?.querySelector(`[data-run="${CSS.escape(runId)}"]`);
      // A sequence has no element of its own, so its first step stands in.
      const elementOf = (id?: string): Element | undefined =>
        id === undefined
          ? undefined
          : (turn?.querySelector(`[data-step="${CSS.escape(id)}"]`) ??
            elementOf(turns.get(runId)?.steps.get(id)?.lanes[0]?.stepIds[0]));
      hold();
      (elementOf(stepId) ?? turn)?.scrollIntoView({ block: stepId ? "nearest" : "start" });
    }
    // By the next frame, a turn whose agents were hidden has drawn them.
    return focus.store.subscribe(
      (now, before) => now.reveals !== before.reveals && requestAnimationFrame(reveal),
    );
  }, [store, focus, scrollerRef, hold]);
}

/** A new turn takes the focus from whatever was being looked at. */
export function useFollowNewTurns() {
  const { store } = useConversation();
  const { select } = useFocus();
  useEffect(
    () => store.subscribe((now, before) => now.runIds.at(-1) !== before.runIds.at(-1) && select({})),
    [store, select],
  );
}
