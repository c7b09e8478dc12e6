// What a benchmark may need. Each asks for itself, so that none waits for a build that it does not use.

import { ensureChromium } from "../scripts/support/chromium.js";
import { ensureBuilt } from "../scripts/support/set-up.js";

/** Builds the app if its sources changed. Call it before making a `StudioServer`. */
export async function buildServer(): Promise<void> {
  process.env.E2E_SERVER_FILE = await ensureBuilt();
}

export async function launchBrowser() {
  const { chromium } = await import("@playwright/test");
  return chromium.launch({
    executablePath: await ensureChromium(),
    args: ["--disable-gpu", "--disable-background-networking", "--disable-component-update"],
  });
}
