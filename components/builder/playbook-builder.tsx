"use client";

import { useEffect, useState } from "react";
import { useIsHydrated } from "@/components/ui/use-is-hydrated";
import { endGesture, redo, undo } from "@/lib/builder/draft";
import { createEditorStore, type EditorSource, setCatalog } from "@/lib/builder/editor-store";
import { BuilderHeader } from "./builder-header";
import { DraftKeeping } from "./drafts/draft-keeping";
import { EditorContext, useEditor, useEditorStore } from "./editor-context";
import { FlowStep } from "./flow-step";
import { ResourcesStep, useLaterParts } from "./lazy-parts";
import { OverviewStep } from "./overview-step";
import { SaveErrorNotice } from "./save-error-notice";
import { useTryIt } from "./try-it/use-try-it";
import { UnappliedJsonNotice } from "./unapplied-json-notice";
import { useFocusRescue } from "./use-focus-rescue";
import { useSave } from "./use-save";
import { useShortcuts } from "./use-shortcuts";

const STEP_BODIES = { overview: OverviewStep, flow: FlowStep, resources: ResourcesStep };

/** The three-step editor of a new or a stored playbook. */
export function PlaybookBuilder({ catalog, stored }: EditorSource) {
  const [store] = useState(() => createEditorStore({ catalog, stored }));
  useLaterParts(store);
  const isHydrated = useIsHydrated();
  useEffect(() => setCatalog(store, catalog), [store, catalog]);
  return (
    <EditorContext value={store}>
      {/* What is typed or clicked before React takes over would be lost. */}
      <fieldset role="none" disabled={!isHydrated} className="contents">
        <Wizard />
      </fieldset>
    </EditorContext>
  );
}

function Wizard() {
  const store = useEditorStore();
  const StepBody = STEP_BODIES[useEditor((state) => state.step)];
  const root = useFocusRescue(store);
  const saving = useSave();
  const tryIt = useTryIt(() => saving.saveIfNeeded());
  useShortcuts({
    "mod+s": saving.save,
    "mod+z": () => undo(store),
    "mod+shift+z": () => redo(store),
    "mod+y": () => redo(store),
  });
  return (
    <div ref={root} className="flex min-h-0 flex-1 flex-col" onBlurCapture={() => endGesture(store)}>
      <BuilderHeader onSave={saving.save} onSaveAndChat={saving.saveAndChat} tryItButton={tryIt.button} />
      <SaveErrorNotice onRetry={saving.save} onOverwrite={saving.overwrite} />
      <DraftKeeping />
      <UnappliedJsonNotice />
      <div className="relative flex min-h-0 flex-1">
        <div className="flex min-w-0 flex-1 flex-col">
          <StepBody />
        </div>
        {tryIt.drawer}
      </div>
    </div>
  );
}
