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
    // On an empty canvas, fitting would wait for the first card and pull it from under the pointer.
    if (edition !== fitted.current && hasNodes) view.fit();
    fitted.current = edition;
  }, [view, edition, hasNodes]);
}
