// What the commands need before they can start. Until it has installed, it can use only Node's built-ins.

import path from "node:path";
import { build } from "./build.js";
import { claimBuild } from "./build-store.js";
import { installIfNeeded } from "./install.js";
import { withLock } from "./lock.js";
import { BUILD_DIR, ROOT } from "./paths.js";
import { say } from "./run.js";
import { hashSources } from "./source-hash.js";

export const alone = (work) =>
  withLock(path.join(BUILD_DIR, "lock"), work, () =>
    say("Waiting for another set-up of this folder to end…"),
  );

export const ensureInstalled = () => alone(installIfNeeded);

/** Gives the path of the production server's entry file. */
export function ensureBuilt() {
  return alone(async () => {
    await installIfNeeded();
    const folder = await claimBuild(path.join(BUILD_DIR, "apps"), { hash: () => hashSources(ROOT), build });
    return path.join(folder, "server.mjs");
  });
}
