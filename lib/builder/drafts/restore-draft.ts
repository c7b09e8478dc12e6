import type { ErrorBody } from "../../spec/app-error";
import { haveSameMeaning } from "../../spec/changes/same-meaning";
import { isSameJson } from "../../spec/json";
import { replacePlaybook } from "../draft";
import type { EditorStore } from "../editor-store";
import { homeOf, type KeptDraft } from "./kept-draft";

const OUTDATED: ErrorBody = {
  code: "stale",
  message: "The playbook was saved again after this draft was made.",
};

/** Puts a draft in an editor that has no unsaved work, as one undo step. */
export function restoreDraft(store: EditorStore, draft: KeptDraft): void {
  const state = store.getState();
  const { playbook, typedJson, step, view } = draft;
  const base = draft.home === homeOf(state) ? draft.base : undefined;
  // A save can arrive although its answer does not. Such a draft has nothing to merge.
  const isSaved = isSameJson(playbook.spec, state.baseline.spec) && haveSameMeaning(playbook, state.baseline);
  const isOutdated = base && base.etag !== state.etag && !isSaved;
  if (!base) store.setState({ etag: undefined });
  else if (isOutdated) store.setState({ baseline: base.resource, etag: base.etag, saveError: OUTDATED });
  replacePlaybook(store, { playbook, typedJson });
  store.setState(({ lastSeen }) => ({ step, view, lastSeen: { ...lastSeen, ...draft.setAside } }));
}
