// npm runs this before it packs the package, which installing from git does too.

import "./support/require-node.js";
import { realpathSync, writeFileSync } from "node:fs";
import path from "node:path";
import { undoGlobalLink } from "./support/global-link.js";
import { thirdPartyLicenses } from "./support/licenses.js";
import { copyForPacking } from "./support/packing.js";
import { PACKED_DIR, ROOT } from "./support/paths.js";
import { script } from "./support/run.js";
import { ensureBuilt } from "./support/set-up.js";

/** npm also runs it after installing a clone's own dependencies. Nothing is packed then, so no build is due. */
function isInstallingThisClone() {
  const { npm_command: command, npm_config_local_prefix: project } = process.env;
  return ["ci", "install"].includes(command) && project && realpathSync(project) === ROOT;
}

if (isInstallingThisClone()) {
  undoGlobalLink(ROOT, process.env);
} else {
  await script(async () => {
    await copyForPacking(path.dirname(await ensureBuilt()), PACKED_DIR, ROOT);
    writeFileSync(path.join(PACKED_DIR, "THIRD-PARTY-LICENSES.txt"), thirdPartyLicenses(ROOT));
  });
}
