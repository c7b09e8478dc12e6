import { patch } from "../spec/edits/patch";
import type { Metadata } from "../spec/envelope";
import type { Playbook, PlaybookSpec } from "../spec/playbook";
import { analyse, sharesAnalysis } from "./analysis";
import {
  type Draft,
  type EditorState,
  type EditorStore,
  hasUnappliedJson,
  NOTHING_SELECTED,
  type Selection,
} from "./editor-store";
import { record, stepBack, stepForward } from "./history";
import { isWrittenAlike } from "./written-alike";

const draftOf = ({ playbook, typedJson, selection, edition }: Draft): Draft => ({
  playbook,
  typedJson,
  selection,
  edition,
});

export const withName = (playbook: Playbook, name: string) =>
  patch(playbook, { metadata: patch(playbook.metadata, { name }) });

/** Not even undo can change the name of a playbook that exists. One that is as it was saved is the baseline again. */
function onBaseline(playbook: Playbook, { baseline, etag }: EditorState): Playbook {
  const { name, revision } = baseline.metadata;
  const pinned = etag
    ? patch(playbook, { metadata: patch(playbook.metadata, { name, revision }) })
    : playbook;
  return isWrittenAlike(pinned, baseline) ? baseline : pinned;
}

/** Every new draft passes through here, so the analysis is never out of date. */
function present(state: EditorState, draft: Draft): Partial<EditorState> {
  const playbook = onBaseline(draft.playbook, state);
  const analysis = sharesAnalysis(state.playbook, playbook)
    ? state.analysis
    : analyse(playbook, state.catalog, state.checks);
  // A refusal was about the draft as it stood, unless the trouble is that the server's copy has changed.
  const saveError = state.saveError?.code === "stale" ? state.saveError : undefined;
  const { flow = state.lastSeen.flow, planner = state.lastSeen.planner } = playbook.spec;
  return { ...draft, playbook, analysis, lastSeen: { flow, planner }, saveError, refusal: undefined };
}

/** Makes an undoable change. Changes in a row that name the same gesture are one step. */
export function commit(store: EditorStore, changes: Partial<Draft>, gesture?: string): void {
  const state = store.getState();
  const before = draftOf(state);
  const after = { ...before, ...changes };
  if (after.playbook === before.playbook && after.typedJson === before.typedJson) return;
  store.setState({ ...present(state, after), history: record(state.history, before, gesture) });
}

export function editSpec(
  store: EditorStore,
  edit: (spec: PlaybookSpec) => PlaybookSpec,
  options: { gesture?: string; selection?: Selection } = {},
): void {
  const { playbook } = store.getState();
  editPlaybook(store, patch(playbook, { spec: edit(playbook.spec) }), options);
}

/** Applied text can be written out again from the spec. Faulty text exists nowhere else. */
const typedJsonAfterEdit = (draft: Draft) =>
  draft.typedJson && hasUnappliedJson(draft) ? patch(draft.typedJson, { status: "overtaken" }) : undefined;

export function editPlaybook(
  store: EditorStore,
  playbook: Playbook,
  options: { gesture?: string; selection?: Selection } = {},
): void {
  const state = store.getState();
  if (playbook === state.playbook) return;
  const typedJson = typedJsonAfterEdit(state);
  commit(store, { playbook, typedJson, selection: options.selection ?? state.selection }, options.gesture);
}

/** Puts a whole playbook in the draft's place, as one undo step. Faulty JSON is kept unless `typedJson` is given. */
export function replacePlaybook(
  store: EditorStore,
  replacement: Pick<Draft, "playbook"> & Partial<Pick<Draft, "typedJson">>,
): void {
  const state = store.getState();
  commit(store, {
    typedJson: typedJsonAfterEdit(state),
    ...replacement,
    selection: NOTHING_SELECTED,
    edition: state.edition + 1,
  });
}

export function editMetadata(store: EditorStore, metadata: Metadata): void {
  commit(store, { playbook: patch(store.getState().playbook, { metadata }) }, "metadata");
}

/** The next change starts a step of its own. */
export function endGesture(store: EditorStore): void {
  const { history } = store.getState();
  if (history.gesture) store.setState({ history: { ...history, gesture: undefined } });
}

function travel(store: EditorStore, take: typeof stepBack): void {
  const state = store.getState();
  const step = take(state.history, draftOf(state));
  if (step) store.setState({ ...present(state, step.state), history: step.history });
}

export const undo = (store: EditorStore) => travel(store, stepBack);
export const redo = (store: EditorStore) => travel(store, stepForward);

/** The JSON is written out from the playbook again. Undo brings the typed text back. */
export function dropTypedJson(store: EditorStore): void {
  commit(store, { typedJson: undefined });
}
