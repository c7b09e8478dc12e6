"use server";

import { assertRole } from "@/lib/access/caller";
import { attempt } from "@/lib/http/action-result";
import { getStudio } from "@/lib/studio/current";

export async function readCatalogSnapshot() {
  return attempt(async () => {
    const { caller, catalog } = getStudio();
    assertRole(caller, "editor", "work on the catalog");
    return catalog.snapshot();
  });
}
