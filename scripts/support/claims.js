// A claim is an empty file named after the process that holds it, so it lapses when that process dies.

import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";

export function addClaim(folder) {
  const file = path.join(folder, `${process.pid}-${randomUUID()}`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(file, "");
  return file;
}

/** The claims of processes that still run. The others are removed. */
export function liveClaims(folder) {
  const live = [];
  for (const name of existsSync(folder) ? readdirSync(folder) : []) {
    const file = path.join(folder, name);
    if (isRunning(Number.parseInt(name, 10))) live.push(file);
    else rmSync(file, { force: true });
  }
  return live;
}

function isRunning(pid) {
  try {
    // Signal 0 only asks whether the process exists.
    return process.kill(pid, 0);
  } catch (error) {
    return error.code === "EPERM";
  }
}
