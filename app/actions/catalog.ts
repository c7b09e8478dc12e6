"use server";

import { removeWithKey } from "@/lib/catalog/model-keys";
import { saveOptionsFor } from "@/lib/catalog/save-options";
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
 */
export async function saveResource({ json, etag }: { json: string; etag?: string }) {
  return attempt(() => getStudio().catalog.save(JSON.parse(json), saveOptionsFor(etag)));
}

export async function duplicateResource(id: ResourceId) {
  return attempt(() => getStudio().catalog.duplicate(id));
}

export async function deleteResource(id: ResourceId) {
  return attempt(() => removeWithKey(getStudio(), id));
}
