import { ensureChromium } from "../../scripts/support/chromium.js";
import { script } from "../../scripts/support/run.js";
import { ensureBuilt } from "../../scripts/support/set-up.js";

/** The workers start afterwards and inherit these variables. */
export default function globalSetup() {
  return script(async () => {
    process.env.CHROMIUM_PATH = await ensureChromium();
    process.env.E2E_SERVER_FILE = await ensureBuilt();
  });
}
