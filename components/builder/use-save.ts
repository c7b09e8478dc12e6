import { useRouter } from "next/navigation";
import { useEffect, useRef } from "react";
import { saveResource } from "@/app/actions/catalog";
import { toast } from "@/components/ui/toast";
import { FIRST_CHECKS } from "@/lib/builder/checks";
import { hasUnsavedWork } from "@/lib/builder/editor-store";
import { type SendPlaybook, save } from "@/lib/builder/save";
import { reachWithinLimit } from "@/lib/http/within-limit";
import { blocksRunning } from "@/lib/spec/diagnostic";
import { useEditorStore } from "./editor-context";
import { loadLater } from "./lazy-parts";

const send: SendPlaybook = (json, etag) => reachWithinLimit(saveResource, { json, etag });

export function useSave() {
  const store = useEditorStore();
  const router = useRouter();
  const hasSaved = useRef(false);

  // Next keeps this page as it was first served, and Back would show that instead of what was saved.
  useEffect(
    () => () => {
      if (hasSaved.current) router.refresh();
    },
    [router],
  );

  // Back can also restore the blank page that a playbook was first saved from, under the playbook's address.
  useEffect(() => {
    if (!store.getState().etag && location.pathname.endsWith("/edit")) router.replace(location.pathname);
  }, [store, router]);

  async function saveIfNeeded(options?: { overwrite: boolean }): Promise<boolean> {
    const state = store.getState();
    if (state.etag && !state.saveError && !hasUnsavedWork(state)) return true;
    if (state.checks === FIRST_CHECKS) await loadLater(store);
    if (!(await save(store, send, options))) return false;
    hasSaved.current = true;
    // Unlike a navigation, this leaves the editor mounted.
    history.replaceState(null, "", `/playbooks/${store.getState().baseline.metadata.name}/edit`);
    return true;
  }

  async function saveAndTell(options?: { overwrite: boolean }) {
    if (!(await saveIfNeeded(options))) return;
    const warning = store.getState().analysis.diagnostics.find(blocksRunning);
    if (warning) toast(`Saved, but it cannot run yet. ${warning.message}`, { tone: "warning" });
    else toast("Saved.");
  }

  async function saveAndChat() {
    if (!(await saveIfNeeded())) return;
    const state = store.getState();
    // Something typed while the save was under way must not be left behind.
    if (!hasUnsavedWork(state)) router.push(`/chat/${state.baseline.metadata.name}`);
  }

  return {
    save: () => saveAndTell(),
    overwrite: () => saveAndTell({ overwrite: true }),
    saveAndChat,
    saveIfNeeded,
  };
}
