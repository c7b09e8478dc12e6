// Each build has a folder of its own, named after its sources' hash, and is never changed once finished.

import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { addClaim, liveClaims } from "./claims.js";

export const FINISHED = "finished";
export const USERS = "users";

/**
 * Gives the folder of a finished build of today's sources, made with `build(folder)` if there is none. It is
 * kept for as long as this process lives; builds that nobody uses are removed. Call it under the lock.
 */
export async function claimBuild(store, { hash, build }) {
  for (;;) {
    const name = hash();
    const folder = path.join(store, name);
    if (!existsSync(path.join(folder, FINISHED))) {
      remove(folder);
      mkdirSync(folder, { recursive: true });
      await build(folder);
      // A file that was saved meanwhile may or may not be in the build.
      if (hash() !== name) continue;
      writeFileSync(path.join(folder, FINISHED), "");
    }
    addClaim(path.join(folder, USERS));
    prune(store);
    return folder;
  }
}

function prune(store) {
  for (const entry of readdirSync(store, { withFileTypes: true })) {
    const folder = path.join(store, entry.name);
    if (entry.isDirectory() && liveClaims(path.join(folder, USERS)).length === 0) remove(folder);
  }
}

function remove(folder) {
  // The mark goes first, so that half a folder never counts as a build.
  rmSync(path.join(folder, FINISHED), { force: true });
  rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}
