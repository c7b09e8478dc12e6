import { readCatalogSnapshot } from "@/app/actions/catalog-snapshot";
import { useWindowEvent } from "@/components/ui/use-window-event";
import { setCatalog } from "@/lib/builder/editor-store";
import { reach } from "@/lib/http/action-result";
import { useEditorStore } from "./editor-context";

/** Picks up what was created in another tab, on coming back to this one. The draft is not touched. */
export function useFreshCatalog(): void {
  const store = useEditorStore();
  useWindowEvent("focus", async () => {
    const snapshot = await reach(readCatalogSnapshot());
    if (snapshot.ok) setCatalog(store, snapshot.value);
  });
}
