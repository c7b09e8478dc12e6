import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { inheritedEnvironment } from "../e2e/support/studio-server";
import { Child } from "./steps/child";
import { bundle, SERVER, start } from "./steps/entrants";
import { clientOf } from "./steps/http-client";
import type { Model } from "./steps/model";
import type { Workload } from "./steps/workloads";

async function open(model: Child<Model>, scratchDir: string) {
  const modelUrl = await model.call("listen", 0);
  const { child: meter, origin = "" } = await start(SERVER, modelUrl, scratchDir);
  const client = clientOf(origin);
  return {
    ...client,
    save: (workload: Workload) => client.save(workload, modelUrl),
    origin,
    dataDir: path.join(scratchDir, SERVER.name, "data"),
    meter,
    model,
  };
}

export type MeteredServer = Awaited<ReturnType<typeof open>>;

/** A new production server with a meter in it, and the scripted model, for as long as `work` takes. */
export async function withServer<Result>(work: (server: MeteredServer) => Promise<Result>) {
  const model = new Child<Model>(await bundle("model"), { env: inheritedEnvironment() });
  const scratchDir = mkdtempSync(path.join(tmpdir(), "playbook-bench-"));
  let server: MeteredServer | undefined;
  try {
    server = await open(model, scratchDir);
    return await work(server);
  } finally {
    await Promise.all([model.kill(), server?.meter.kill()]);
    rmSync(scratchDir, { recursive: true, force: true, maxRetries: 3 });
  }
}
