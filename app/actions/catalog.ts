"use server";

import { saveDraft } from "@/lib/catalog/save-draft";
import { saveOptionsFor } from "@/lib/catalog/save-options";
import { removeWithKey } from "@/lib/catalog/typed-keys";
import { attempt } from "@/lib/http/action-result";
import type { ResourceId } from "@/lib/spec/resource";
import { getStudio } from "@/lib/studio/current";

/** Today's revision, or undefined when there is none. */
export async function findResource({ kind, name }: ResourceId) {
  return attempt(() => getStudio().catalog.find(kind, name));
}

/**
 * Takes the resource as JSON text, which keeps every unknown field. With no `etag` it creates the resource;
 * with one it replaces that very revision. React refuses a very long text as an argument of its own.
 * `key` is a credential that was typed for it.
 */
export async function saveResource({ json, etag, key = "" }: { json: string; etag?: string; key?: string }) {
  return attempt(() => saveDraft(getStudio(), JSON.parse(json), key.trim(), saveOptionsFor(etag)));
}

export async function duplicateResource(id: ResourceId) {
  return attempt(() => getStudio().catalog.duplicate(id));
}

export async function deleteResource(id: ResourceId) {
  return attempt(() => removeWithKey(getStudio(), id));
}
