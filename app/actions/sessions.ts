"use server";

import { attempt } from "@/lib/http/action-result";
import type { Retention } from "@/lib/sessions/session";
import { getStudio } from "@/lib/studio/current";

export async function renameSession(sessionId: string, change: { title: string }) {
  return attempt(() => getStudio().sessions.rename(sessionId, change));
}

export async function previewRetention(retention: Retention) {
  return attempt(() => getStudio().sessions.setRetention(retention, { dryRun: true }));
}

export async function saveRetention(retention: Retention) {
  return attempt(() => getStudio().sessions.setRetention(retention));
}
