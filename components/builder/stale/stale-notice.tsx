import { Merge } from "lucide-react";
import { type ReactNode, useEffect, useMemo, useState } from "react";
import { findLatestPlaybook } from "@/app/actions/revisions";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { toast } from "@/components/ui/toast";
import type { SavedPlaybook } from "@/lib/builder/editor-store";
import { continueAsCopy, continueFrom, discardWork } from "@/lib/builder/save";
import { reach } from "@/lib/http/action-result";
import { describeChanges } from "@/lib/spec/describe-changes";
import type { Versions } from "@/lib/spec/merge/conflict";
import { mergePlaybooks } from "@/lib/spec/merge-playbooks";
import type { Playbook } from "@/lib/spec/playbook";
import { ChangeList } from "../change-list";
import { useEditor, useEditorStore } from "../editor-context";
import { NOTICE_BAR } from "../notice-bar";
import { ConflictDialog } from "./conflict-dialog";

interface StaleNoticeProps {
  onRetry: () => void;
  onOverwrite: () => void;
}

/** Says what happened to the playbook elsewhere, and offers the ways on. */
export function StaleNotice({ onRetry, onOverwrite }: StaleNoticeProps) {
  const store = useEditorStore();
  const [latest, setLatest] = useState<Awaited<ReturnType<typeof findLatestPlaybook>>>();
  useEffect(() => {
    void reach(findLatestPlaybook(store.getState().baseline.metadata.name)).then(setLatest);
  }, [store]);

  if (!latest) return <Refusal>Reading what was changed elsewhere…</Refusal>;
  if (latest.ok && latest.value) return <Changed newer={latest.value} onOverwrite={onOverwrite} />;
  const actions = (
    <>
      <Button size="sm" onClick={latest.ok ? onOverwrite : onRetry}>
        {latest.ok ? "Create it again" : "Try again"}
      </Button>
      <CopyButton />
    </>
  );
  const cause = latest.ok
    ? "This playbook was deleted elsewhere. Your edits are still here."
    : latest.error.message;
  return <Refusal actions={actions}>{cause}</Refusal>;
}

function Refusal({ actions, children }: { actions?: ReactNode; children: ReactNode }) {
  return (
    <Callout tone="error" action={actions} className={`${NOTICE_BAR} items-start!`}>
      <strong className="font-medium">Not saved.</strong> {children}
    </Callout>
  );
}

function CopyButton() {
  const store = useEditorStore();
  return (
    <Button size="sm" onClick={() => continueAsCopy(store)}>
      Keep mine as a copy
    </Button>
  );
}

function Changed({ newer, onOverwrite }: { newer: SavedPlaybook; onOverwrite: () => void }) {
  const store = useEditorStore();
  const base = useEditor((state) => state.baseline);
  const catalog = useEditor((state) => state.catalog);
  const changes = useMemo(() => describeChanges(base, newer.resource, catalog), [base, newer, catalog]);
  const [contested, setContested] = useState<Versions<Playbook>>();

  function accept(merged: Playbook) {
    continueFrom(store, newer, merged);
    toast("Merged. Look it over, then save.");
  }

  function keepBoth() {
    const versions = { base, mine: store.getState().playbook, theirs: newer.resource };
    const { playbook, conflicts } = mergePlaybooks(versions);
    if (conflicts.length) setContested(versions);
    else accept(playbook);
  }

  const actions = (
    <>
      <Button size="sm" variant="primary" icon={Merge} onClick={keepBoth}>
        Keep both
      </Button>
      <CopyButton />
      <Button size="sm" variant="ghost" onClick={onOverwrite}>
        Replace it with mine
      </Button>
      <Button size="sm" variant="ghost" onClick={() => discardWork(store, newer)}>
        Discard mine
      </Button>
    </>
  );
  return (
    <>
      <Refusal actions={actions}>
        This playbook was changed elsewhere, and is now at revision {newer.resource.metadata.revision}.
        <div className="mt-1.5 max-h-40 overflow-y-auto">
          <ChangeList label="Changed elsewhere" changes={changes} limit={3} empty="Nothing but the layout." />
        </div>
      </Refusal>
      {contested && (
        <ConflictDialog versions={contested} onMerge={accept} onClose={() => setContested(undefined)} />
      )}
    </>
  );
}
