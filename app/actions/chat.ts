"use server";

import { CHATS_PER_PAGE, type MessageRequest } from "@/lib/chat/ports";
import { attempt } from "@/lib/http/action-result";
import { AppError } from "@/lib/spec/app-error";
import { getStudio } from "@/lib/studio/current";
import type { TurnRange } from "@/lib/studio/studio";

/** Starts a turn on the saved playbook, which must pass its checks first. */
export async function sendMessage(request: MessageRequest, idempotencyKey: string) {
  return attempt(() => getStudio().runs.start(request, { idempotencyKey }));
}

export async function stopRun(runId: string) {
  return attempt(() => getStudio().runs.cancel(runId));
}

export async function resumeRun(runId: string) {
  return attempt(() => getStudio().runs.resume(runId));
}

export async function decideApproval(runId: string, approvalId: string, approve: boolean) {
  return attempt(() => getStudio().runs.decide(runId, approvalId, { approve }));
}

export async function loadTurns(sessionId: string, range: TurnRange) {
  return attempt(async () => {
    const session = await getStudio().sessions.turns(sessionId, range);
    if (!session) throw new AppError("not_found", "This chat has been deleted. Start a new chat to go on.");
    return session.turns;
  });
}

export async function listChats(playbook: string, cursor?: string) {
  return attempt(() => getStudio().sessions.list({ playbook, cursor, limit: CHATS_PER_PAGE }));
}

export async function deleteChat(sessionId: string) {
  return attempt(() => getStudio().sessions.remove(sessionId));
}
