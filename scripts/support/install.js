import { readFileSync } from "node:fs";
import path from "node:path";
import { ROOT } from "./paths.js";
import { run, say } from "./run.js";

export async function installIfNeeded() {
  if (isInstalled(ROOT)) return;
  say("Installing dependencies…");
  // The build needs the development dependencies, whatever NODE_ENV says.
  await run("npm ci --include=dev --include=optional --no-audit --no-fund", [], {
    // On Windows, npm is a batch file.
    shell: true,
    failure: "The dependencies could not be installed. See npm's message above, then run the command again.",
  });
}

/** Compares the lockfile with npm's own record of node_modules, which npm writes when it has finished. */
export function isInstalled(root) {
  const wanted = packagesIn(path.join(root, "package-lock.json"));
  const installed = packagesIn(path.join(root, "node_modules", ".package-lock.json"));
  if (!wanted || !installed) return false;
  return Object.entries(wanted).every(([location, { version, optional }]) => {
    if (location in installed) return installed[location].version === version;
    // "" is the project itself, and the optional packages are binaries for other systems.
    return location === "" || optional;
  });
}

function packagesIn(lockfile) {
  try {
    return JSON.parse(readFileSync(lockfile, "utf8")).packages;
  } catch {
    return undefined;
  }
}
