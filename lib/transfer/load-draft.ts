import { commit, endGesture } from "../builder/draft";
import { type EditorStore, NOTHING_SELECTED, setCatalog } from "../builder/editor-store";
import type { Playbook } from "../spec/playbook";
import { idOf, keyOf, type Resource } from "../spec/resource";

/** Takes in what was imported `intoDraft`: the first playbook as one undo step, and the rest as the catalog's. */
export function loadImported(store: EditorStore, imported: Resource[]): void {
  const playbook = imported.find((resource) => resource.kind === "Playbook");
  const { resources, hasDefaultModel } = store.getState().catalog;
  const saved = imported.filter(({ kind }) => kind !== "Playbook");
  const byKey = new Map([...resources, ...saved].map((resource) => [keyOf(idOf(resource)), resource]));
  setCatalog(store, { resources: [...byKey.values()], hasDefaultModel });
  if (playbook) loadPlaybook(store, playbook);
}

function loadPlaybook(store: EditorStore, incoming: Playbook) {
  const { playbook, etag } = store.getState();
  const { name, title } = playbook.metadata;
  // A saved playbook keeps the name and title by which others know it.
  const metadata = { ...playbook.metadata, ...incoming.metadata, ...(etag && { name, title }) };
  endGesture(store);
  commit(store, {
    playbook: { ...playbook, ...incoming, metadata },
    typedJson: undefined,
    selection: NOTHING_SELECTED,
  });
  store.setState({ step: "flow" });
}
