"use server";

import { attempt } from "@/lib/http/action-result";
import type { Agent } from "@/lib/spec/agent";
import { getStudio } from "@/lib/studio/current";

/** All of them or none, and never over an Agent that has taken one of their names since. */
export async function saveProposedAgents({ agents }: { agents: Agent[] }) {
  return attempt(async () => {
    await getStudio().transfer.importFile(JSON.stringify(agents));
  });
}
