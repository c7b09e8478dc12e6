import { readFileSync } from "node:fs";
import path from "node:path";
import { ROOT } from "./paths.js";
import { ONLY_STDERR, run, say } from "./run.js";

const INSTALL = [
  "npm ci --no-audit --no-fund",
  // The build needs the development dependencies, whatever NODE_ENV says.
  "--include=dev --include=optional",
  // No dependency needs its script, and ours would wait for the lock that this set-up holds.
  "--ignore-scripts",
  // An npm that started this set-up hands its own flags down.
  "--prefix=. --global=false --location=project --dry-run=false",
].join(" ");

export async function installIfNeeded(folder = ROOT) {
  if (isInstalled(folder)) return;
  say("Installing dependencies…");
  await run(INSTALL, [], {
    cwd: folder,
    stdio: ONLY_STDERR,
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
