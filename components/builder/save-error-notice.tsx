import { Button, ButtonLink } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { continueAsCopy } from "@/lib/builder/save";
import { useEditor, useEditorStore } from "./editor-context";

/** Makes a callout a bar across the page. */
export const NOTICE_BAR = "shrink-0 rounded-none border-x-0 border-t-0";

const STALE =
  "This playbook was changed or deleted elsewhere after you opened it. Your edits are still here. Choose what to keep.";

interface SaveErrorNoticeProps {
  onRetry: () => void;
  onOverwrite: () => void;
}

export function SaveErrorNotice({ onRetry, onOverwrite }: SaveErrorNoticeProps) {
  const store = useEditorStore();
  const error = useEditor((state) => state.saveError);
  const name = useEditor(({ baseline }) => baseline.metadata.name);
  if (!error) return null;
  const isStale = error.code === "stale";
  const canRetry = error.code === "unavailable" || error.code === "internal";
  const actions = (
    <>
      {isStale && (
        <>
          <ButtonLink size="sm" href={`/playbooks/${name}/edit`} target="_blank" prefetch={false}>
            See the saved version
          </ButtonLink>
          <Button size="sm" onClick={() => continueAsCopy(store)}>
            Keep mine as a copy
          </Button>
          <Button size="sm" onClick={onOverwrite}>
            Replace it with mine
          </Button>
        </>
      )}
      {canRetry && (
        <Button size="sm" onClick={onRetry}>
          Try again
        </Button>
      )}
      <Button size="sm" variant="ghost" onClick={() => store.setState({ saveError: undefined })}>
        Dismiss
      </Button>
    </>
  );
  return (
    <Callout tone="error" action={actions} className={NOTICE_BAR}>
      <strong className="font-medium">Not saved.</strong> {isStale ? STALE : error.message}
    </Callout>
  );
}
