// What Next does unasked, and has no setting for in next.config.ts.

import { rmdirSync } from "node:fs";
import path from "node:path";
import { ROOT } from "./paths.js";

export const QUIET_ENV = {
  NEXT_TELEMETRY_DISABLED: "1",
  // Otherwise it may ask the registry about its compilers, and rewrite the lockfile.
  NEXT_IGNORE_INCORRECT_LOCKFILE: "1",
};

export const QUIET_DEV_ENV = {
  ...QUIET_ENV,
  // It asks this registry for its latest version. It takes whatever begins with "http", and this is no address.
  npm_config_registry: "http-none",
};

/** In a container or in CI, Next makes this folder for its telemetry's settings, even with telemetry off. */
export function removeEmptyCacheFolder(root = ROOT) {
  try {
    rmdirSync(path.join(root, "cache"));
  } catch {
    // There is none, or it holds somebody's files.
  }
}
