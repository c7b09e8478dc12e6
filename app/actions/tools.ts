"use server";

import { addChosenTools, type ChosenTool, offeredTools } from "@/lib/catalog/discovered-tools";
import { attempt } from "@/lib/http/action-result";
import { getStudio } from "@/lib/studio/current";

export async function discoverTools(server: string) {
  return attempt(() => offeredTools(getStudio(), server));
}

export async function addTools(server: string, chosen: ChosenTool[]) {
  return attempt(() => addChosenTools(getStudio(), server, chosen));
}
