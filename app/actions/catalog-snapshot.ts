"use server";

import { attempt } from "@/lib/http/action-result";
import { getStudio } from "@/lib/studio/current";

export async function readCatalogSnapshot() {
  return attempt(() => getStudio().catalog.snapshot());
}
