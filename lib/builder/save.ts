import type { ActionResult } from "../http/action-result";
import type { ErrorBody } from "../spec/app-error";
import { blocksRunning, blocksSaving, type Diagnostic } from "../spec/diagnostic";
import { patch } from "../spec/edits/patch";
import { uniqueName } from "../spec/names";
import type { Playbook } from "../spec/playbook";
import { titleOf } from "../spec/resource";
import { editMetadata, editPlaybook, endGesture, replacePlaybook, withName } from "./draft";
import {
  type EditorState,
  type EditorStore,
  hasUnappliedJson,
  hasUnsavedWork,
  NOTHING_SELECTED,
  type SavedPlaybook,
} from "./editor-store";
import { fieldErrorOf } from "./field-error";
import { placeOf } from "./places";

export type SendPlaybook = (json: string, etag?: string) => Promise<ActionResult<{ etag: string }>>;

/** Tells whether the playbook was saved. If not, `saveError` says why and the editor shows the place. */
export async function save(
  store: EditorStore,
  send: SendPlaybook,
  { overwrite = false } = {},
): Promise<boolean> {
  const state = store.getState();
  if (state.isSaving) return false;
  const obstacle = obstacleToSaving(state);
  if (obstacle) return refuse(store, obstacle);

  endGesture(store);
  store.setState({ isSaving: true, saveError: undefined });
  const sent = state.playbook;
  const json = JSON.stringify(sent);
  const result = await (overwrite ? sendOver(send, json) : send(json, state.etag));
  if (!result.ok) return refuse(store, result.error);
  // What was edited while the request was under way stays, as unsaved work.
  store.setState(({ playbook }) => ({
    isSaving: false,
    baseline: sent,
    etag: result.value.etag,
    playbook: withName(playbook, sent.metadata.name),
  }));
  return true;
}

/** Replaces whichever revision is there or, if the playbook was deleted, creates it again. */
async function sendOver(send: SendPlaybook, json: string) {
  const result = await send(json, "*");
  return !result.ok && result.error.code === "stale" ? send(json) : result;
}

/** Goes on from a newer revision with a playbook that takes it in, as one undo step. */
export function continueFrom(store: EditorStore, newer: SavedPlaybook, merged: Playbook): void {
  store.setState({ baseline: newer.resource, etag: newer.etag, saveError: undefined });
  editPlaybook(store, merged, { selection: NOTHING_SELECTED });
}

/** Shows what is saved, or the `newer` revision. Undo brings the work back. */
export function discardWork(store: EditorStore, newer?: SavedPlaybook): void {
  if (newer) continueFrom(store, newer, store.getState().playbook);
  replacePlaybook(store, { playbook: store.getState().baseline, typedJson: undefined });
}

/** Turns the work into a new, unsaved playbook, and shows its name for approval. */
export function continueAsCopy(store: EditorStore): void {
  const { playbook } = store.getState();
  const { metadata } = playbook;
  const name = uniqueName(metadata.name, (candidate) => candidate === metadata.name);
  store.setState({ etag: undefined, saveError: undefined, step: "overview" });
  editMetadata(store, patch(metadata, { name, title: `${titleOf(playbook)} (copy)`, revision: undefined }));
}

export function saveStatusOf(state: EditorState) {
  if (hasUnsavedWork(state)) return "Unsaved";
  if (!state.etag) return "New";
  return state.analysis.diagnostics.some(blocksRunning) ? "Saved, cannot run yet" : "Saved";
}

/** A blank name is no fault until somebody tries to save. */
export function nameErrorOf(state: EditorState): string | undefined {
  if (state.saveError?.code === "already_exists") return "Another playbook has this name. Choose another.";
  if (!state.playbook.metadata.name) return state.saveError && "Give it a name, such as support-triage.";
  return fieldErrorOf(metadataProblemsOf(state), "name");
}

function metadataProblemsOf({ playbook, checks }: EditorState): Diagnostic[] {
  return checks.checkSchema({ ...playbook, spec: {} });
}

/** What the browser can tell by itself. The server checks it all again. */
function obstacleToSaving(state: EditorState): ErrorBody | undefined {
  if (hasUnappliedJson(state)) {
    return { code: "invalid", message: "The JSON that you typed has an error. Correct it, or discard it." };
  }
  const diagnostics = [...metadataProblemsOf(state), ...state.analysis.diagnostics.filter(blocksSaving)];
  const [first] = diagnostics;
  if (!first) return undefined;
  const { name, title } = state.playbook.metadata;
  return { code: "invalid", message: name ? first.message : askForName(title), diagnostics };
}

function askForName(title = ""): string {
  if (!title.trim()) return "Give the playbook a title and a name.";
  return "Give the playbook a name, in Latin letters or digits. Its title can stay as it is.";
}

function refuse(store: EditorStore, saveError: ErrorBody): false {
  const state = store.getState();
  store.setState({ isSaving: false, saveError, ...placeOfError(saveError, state) });
  return false;
}

function placeOfError({ code, diagnostics }: ErrorBody, state: EditorState): Partial<EditorState> {
  const first = diagnostics?.find(blocksSaving);
  if (first) return placeOf(first, state);
  if (code === "already_exists") return { step: "overview" };
  return code === "invalid" && hasUnappliedJson(state) ? { step: "flow", view: "json" } : {};
}
