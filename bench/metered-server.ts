import { type Arena, withArena } from "./steps/arena";
import { SERVER } from "./steps/entrants";
import { clientOf } from "./steps/http-client";
import type { Workload } from "./steps/workloads";

async function open({ model, modelUrl, enter }: Arena) {
  const { child: meter, dataDir, origin = "" } = await enter(SERVER);
  const client = clientOf(origin);
  return {
    ...client,
    save: (workload: Workload) => client.save(workload, modelUrl),
    origin,
    dataDir,
    meter,
    model,
  };
}

export type MeteredServer = Awaited<ReturnType<typeof open>>;

/** A new production server with a meter in it, and the scripted model, for as long as `work` takes. */
export function withServer<Result>(work: (server: MeteredServer) => Promise<Result>) {
  return withArena(0, async (arena) => work(await open(arena)));
}
