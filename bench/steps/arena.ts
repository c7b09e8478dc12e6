import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { inheritedEnvironment } from "../../e2e/support/studio-server";
import { Child } from "./child";
import { bundle, type Entrant, type Started, start } from "./entrants";
import type { Model } from "./model";

export interface Arena {
  model: Child<Model>;
  modelUrl: string;
  /** Starts an entrant, which ends when the work does. */
  enter(entrant: Entrant): Promise<Started>;
}

/** The scripted model in a process of its own, for as long as `work` takes. It waits `paceMs` after a chunk. */
export async function withArena<Result>(paceMs: number, work: (arena: Arena) => Promise<Result>) {
  const model = new Child<Model>(await bundle("model"), { env: inheritedEnvironment() });
  const scratchDir = mkdtempSync(path.join(tmpdir(), "playbook-bench-"));
  const entered: Started[] = [];
  try {
    const modelUrl = await model.call("listen", paceMs);
    async function enter(entrant: Entrant) {
      const started = await start(entrant, modelUrl, scratchDir);
      entered.push(started);
      return started;
    }
    return await work({ model, modelUrl, enter });
  } finally {
    await Promise.all([model.kill(), ...entered.map(({ child }) => child.kill())]);
    rmSync(scratchDir, { recursive: true, force: true, maxRetries: 3 });
  }
}
