import { replacePlaybook } from "../builder/draft";
import { type EditorStore, putInCatalog } from "../builder/editor-store";
import type { Playbook } from "../spec/playbook";
import type { Resource } from "../spec/resource";

/** Takes in what was imported `intoDraft`: the first playbook as one undo step, and the rest as the catalog's. */
export function loadImported(store: EditorStore, imported: Resource[]): void {
  const playbook = imported.find((resource) => resource.kind === "Playbook");
  putInCatalog(store, ...imported.filter(({ kind }) => kind !== "Playbook"));
  if (playbook) loadPlaybook(store, playbook);
}

function loadPlaybook(store: EditorStore, incoming: Playbook) {
  const { playbook, etag } = store.getState();
  const { name, title } = playbook.metadata;
  // A saved playbook keeps the name and title by which others know it.
  const metadata = { ...playbook.metadata, ...incoming.metadata, ...(etag && { name, title }) };
  replacePlaybook(store, { playbook: { ...playbook, ...incoming, metadata }, typedJson: undefined });
  store.setState({ step: "flow" });
}
