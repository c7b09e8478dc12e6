"use server";

import { attempt } from "@/lib/http/action-result";
import type { ResourceId } from "@/lib/spec/resource";
import { getStudio } from "@/lib/studio/current";

/**
 * Takes the resource as JSON text, which keeps every unknown field. With no `etag` it creates the resource;
 * with one it replaces that very revision.
 */
export async function saveResource(json: string, etag?: string) {
  const options = etag === undefined ? { createOnly: true } : { ifMatch: [etag] };
  return attempt(() => getStudio().catalog.save(JSON.parse(json), options));
}

export async function duplicateResource(id: ResourceId) {
  return attempt(() => getStudio().catalog.duplicate(id));
}

export async function deleteResource(id: ResourceId) {
  return attempt(() => getStudio().catalog.remove(id));
}
