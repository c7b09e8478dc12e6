"use server";

import { attempt } from "@/lib/http/action-result";
import { getStudio } from "@/lib/studio/current";

export async function pinPlan(runId: string, request: { title?: string; dryRun?: boolean }) {
  return attempt(() => getStudio().pinPlan(runId, request));
}
