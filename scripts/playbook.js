#!/usr/bin/env node

// The `playbook` command. An installed package runs the build that it came with; a clone sets itself up first.

import "./support/require-node.js";
import { existsSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { PACKED_DIR, ROOT } from "./support/paths.js";

async function findBuild() {
  const isClone = existsSync(path.join(ROOT, "app"));
  if (!isClone) return PACKED_DIR;
  const { script } = await import("./support/run.js");
  const { ensureBuilt } = await import("./support/set-up.js");
  return path.dirname(await script(ensureBuilt));
}

await import(pathToFileURL(path.join(await findBuild(), "cli.mjs")));
