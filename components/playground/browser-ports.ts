import { decideApproval, loadTurns, resumeRun, sendMessage, stopRun } from "@/app/actions/chat";
import type { ChatPorts, Draft, StreamRequest } from "@/lib/chat/ports";
import { reach } from "@/lib/http/action-result";

const DRAFT_PREFIX = "playbook-studio:chat-draft:";

function stream({ runId, after, signal, onOpen, onEvent }: StreamRequest): Promise<void> {
  return new Promise((resolve) => {
    const source = new EventSource(`/api/v1/runs/${encodeURIComponent(runId)}/events?after=${after}`);
    function finish() {
      source.close();
      signal.removeEventListener("abort", finish);
      resolve();
    }
    source.onopen = onOpen;
    source.onmessage = ({ data }) => onEvent(JSON.parse(data));
    // An EventSource reports a clean end as an error too.
    source.onerror = finish;
    signal.addEventListener("abort", finish);
  });
}

function loadDraft(slot: string): Draft | undefined {
  try {
    const draft = JSON.parse(localStorage.getItem(DRAFT_PREFIX + slot) ?? "null");
    return typeof draft?.text === "string" ? draft : undefined;
  } catch {
    return undefined;
  }
}

function saveDraft(slot: string, draft: Draft) {
  try {
    if (draft.text) localStorage.setItem(DRAFT_PREFIX + slot, JSON.stringify(draft));
    else localStorage.removeItem(DRAFT_PREFIX + slot);
  } catch {
    // Storage is full or switched off. The text is still in the box.
  }
}

export const browserPorts: ChatPorts = {
  send: (request, idempotencyKey) => reach(sendMessage(request, idempotencyKey)),
  stop: (runId) => reach(stopRun(runId)),
  resume: (runId) => reach(resumeRun(runId)),
  decide: (runId, approvalId, approve) => reach(decideApproval(runId, approvalId, approve)),
  loadTurns: (sessionId, range) => reach(loadTurns(sessionId, range)),
  stream,
  loadDraft,
  saveDraft,
  onNextFrame: (work) => requestAnimationFrame(work),
  sleep: (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds)),
  // `randomUUID` is missing on a page served over plain HTTP.
  newKey: () => crypto.getRandomValues(new Uint32Array(4)).join("-"),
};
