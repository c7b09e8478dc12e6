import type { Diagnostic } from "../spec/diagnostic";

export function chatAddress(playbook: string, sessionId?: string): string {
  const query = sessionId ? `?session=${encodeURIComponent(sessionId)}` : "";
  return `/chat/${encodeURIComponent(playbook)}${query}`;
}

export const builderAddress = (playbook: string) => `/playbooks/${encodeURIComponent(playbook)}/edit`;

export const attachmentAddress = (runId: string, index: number) =>
  `/api/v1/runs/${encodeURIComponent(runId)}/attachments/${index}`;

/** Where to mend a playbook that cannot run. */
export function repairOf(diagnostics: readonly Diagnostic[], playbook: string, sessionId?: string) {
  if (diagnostics.every(({ code }) => code === "no_model")) {
    const next = encodeURIComponent(chatAddress(playbook, sessionId));
    return { label: "Connect a model", href: `/connect?next=${next}` };
  }
  return { label: "Open in the builder", href: builderAddress(playbook) };
}
