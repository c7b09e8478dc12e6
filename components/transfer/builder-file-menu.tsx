"use client";

import { ArrowDownUp, Download, Upload } from "lucide-react";
import { useRef, useState } from "react";
import { exportPlaybook } from "@/app/actions/transfer";
import { useEditor, useEditorStore } from "@/components/builder/editor-context";
import { ConnectMenuItem } from "@/components/connect/connect-menu-item";
import { IconButton } from "@/components/ui/icon-button";
import { Menu, MenuItem, MenuSeparator } from "@/components/ui/menu";
import { toast } from "@/components/ui/toast";
import { type EditorState, savedNameOf } from "@/lib/builder/editor-store";
import { exportWarningOf } from "@/lib/builder/export-warning";
import { reach } from "@/lib/http/action-result";
import type { Resource } from "@/lib/spec/resource";
import { loadImported } from "@/lib/transfer/load-draft";
import { ExportDialog, ImportDialog } from "./dialogs";
import type { ExportDialogProps } from "./export-dialog";
import type { ImportDialogProps } from "./import-dialog";
import { PageDrop } from "./page-drop";
import type { ImportSource } from "./use-file-drop";

/** Tests are no part of the draft. Undefined when they cannot be read. */
async function readTests({ etag, playbook }: EditorState) {
  if (!etag) return [];
  const result = await reach(exportPlaybook(playbook.metadata.name));
  if (!result.ok) return result.error.code === "not_found" ? [] : undefined;
  const resources: Resource[] = JSON.parse(result.value);
  return resources.filter((each) => each.kind === "Test");
}

/** Imports into the draft, by this menu or by a drop on the page, and exports the draft as it stands. */
export function BuilderFileMenu() {
  const store = useEditorStore();
  const savedName = useEditor(savedNameOf);
  const trigger = useRef<HTMLButtonElement>(null);
  const [importing, setImporting] = useState<Pick<ImportDialogProps, "source" | "draft">>();
  const [exporting, setExporting] = useState<Omit<ExportDialogProps, "onClose">>();

  function startImport(source: ImportSource) {
    // A dialog gives the focus back to whatever had it, and the menu's item will be gone by then.
    trigger.current?.focus();
    setImporting({ source, draft: { name: store.getState().playbook.metadata.name } });
  }

  async function startExport() {
    trigger.current?.focus();
    const tests = await readTests(store.getState());
    const state = store.getState();
    const { playbook, catalog } = state;
    setExporting({ source: { playbook, catalog, tests }, warning: exportWarningOf(state, tests) });
  }

  function load(resources: Resource[]) {
    const hasPlaybook = resources.some(({ kind }) => kind === "Playbook");
    loadImported(store, resources);
    toast(hasPlaybook ? "Loaded into the draft. Save to keep it." : "Imported into the catalog");
  }

  return (
    <>
      <Menu trigger={<IconButton ref={trigger} label="Import and export" icon={ArrowDownUp} />}>
        <MenuItem icon={Upload} onSelect={() => startImport({})}>
          Import…
        </MenuItem>
        <MenuItem icon={Download} onSelect={startExport}>
          Export…
        </MenuItem>
        {savedName && (
          <>
            <MenuSeparator />
            <ConnectMenuItem playbook={savedName} />
          </>
        )}
      </Menu>
      <PageDrop onDrop={(files) => startImport({ files })} />
      {importing && <ImportDialog {...importing} onImported={load} onClose={() => setImporting(undefined)} />}
      {exporting && <ExportDialog {...exporting} onClose={() => setExporting(undefined)} />}
    </>
  );
}
