import { useEffect, useRef } from "react";
import { useEditor } from "../editor-context";
import { useNodeCount } from "./canvas-context";
import { useView } from "./use-view";

/** Shows the whole flow when it has been replaced, or when such a replacement is undone or redone. */
export function useRefit(): void {
  const view = useView();
  const edition = useEditor((state) => state.edition);
  const hasNodes = useNodeCount() > 0;
  const fitted = useRef(edition);
  useEffect(() => {
    const isReplaced = edition !== fitted.current;
    fitted.current = edition;
    // On an empty canvas, fitting would wait for the first card and pull it from under the pointer.
    if (!isReplaced || !hasNodes) return;
    // The next frame measures the cards, and the canvas, which the new problem list may have resized.
    let frame = requestAnimationFrame(() => {
      frame = requestAnimationFrame(view.fit);
    });
    return () => cancelAnimationFrame(frame);
  }, [view, edition, hasNodes]);
}
