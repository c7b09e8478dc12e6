import type { Metadata } from "../spec/envelope";
import { nameFromTitle, uniqueName } from "../spec/names";

/** Sets the title. A new resource's name follows it, unless someone has given it a name of their own. */
export function withTitle(metadata: Metadata, title: string, isNew: boolean): Metadata {
  const nameFollows = isNew && ["", nameFromTitle(metadata.title ?? "")].includes(metadata.name);
  return { ...metadata, title: title || undefined, name: nameFollows ? nameFromTitle(title) : metadata.name };
}

/** Names a Model after its id, for the first-run form, which asks for no title. */
export function metadataForModelId(modelId: string, takenNames: readonly string[]): Metadata {
  const name = uniqueName(nameFromTitle(modelId) || "model", (wanted) => takenNames.includes(wanted));
  return { name, title: modelId.trim() };
}
