import { useEffect, useRef } from "react";
import { useEditor } from "../editor-context";
import { useNodeCount } from "./canvas-context";
import { useView } from "./use-view";

/**
 * Shows the whole flow when it has been replaced, when such a replacement is undone or redone,
 * and when the Try it drawer takes room or gives it back.
 */
export function useRefit(): void {
  const view = useView();
  const occasion = useEditor(({ edition, isTrying }) => `${edition}/${isTrying}`);
  const hasNodes = useNodeCount() > 0;
  const fitted = useRef(occasion);
  useEffect(() => {
    const isDue = occasion !== fitted.current;
    fitted.current = occasion;
    // On an empty canvas, fitting would wait for the first card and pull it from under the pointer.
    if (!isDue || !hasNodes) return;
    // The next frame measures the cards, and the canvas, which the new problem list may have resized.
    let frame = requestAnimationFrame(() => {
      frame = requestAnimationFrame(view.fit);
    });
    return () => cancelAnimationFrame(frame);
  }, [view, occasion, hasNodes]);
}
