import { ModelEditor } from "@/components/catalog/model-editor";
import { ResourceEditor } from "@/components/catalog/resource-editor";
import type { Original } from "@/components/catalog/use-resource-form";
import type { CatalogKind } from "@/lib/catalog/kinds";
import { titledId } from "@/lib/catalog/rows";
import { idOf, type ResourceOf } from "@/lib/spec/resource";
import { getStudio } from "@/lib/studio/current";

/** Loads what the form of a new or a stored resource needs. */
export async function Editor({ resource, etag }: Original<ResourceOf<CatalogKind>>) {
  const { catalog, secrets, models } = getStudio();
  const users = etag === undefined ? [] : await catalog.usersOf(idOf(resource));
  if (resource.kind === "Model") {
    const keySources = { secrets: await secrets.list(), environmentKeys: models.environmentKeys() };
    return <ModelEditor original={{ resource, etag }} users={users} keySources={keySources} />;
  }
  const { resources } = await catalog.snapshot();
  return <ResourceEditor original={{ resource, etag }} users={users} choices={resources.map(titledId)} />;
}
