import type { Run } from "../../lib/runs/run";
import { eventsOf } from "./bare-client";
import type { Prepare } from "./contestant";
import { readRun, resourcesOf } from "./playbook";

/** Uses a server through its API. It runs outside the server's process, so its own CPU is not counted. */
export function overHttp(origin: string): Prepare {
  async function send(method: string, path: string, body: object) {
    const response = await fetch(`${origin}/api/v1/${path}`, { method, body: JSON.stringify(body) });
    if (!response.ok) throw new Error(`${path} answered ${response.status}: ${await response.text()}`);
    return response.json();
  }

  return async (workload, modelUrl) => {
    for (const resource of resourcesOf(workload, modelUrl)) {
      await send("PUT", `${resource.kind.toLowerCase()}s/${resource.metadata.name}`, resource);
    }
    return async (input, onText) => {
      const { runId }: Run = await send("POST", "runs", { playbook: workload.name, input });
      await readRun(eventsOf(await fetch(`${origin}/api/v1/runs/${runId}/events`)), onText);
    };
  };
}
