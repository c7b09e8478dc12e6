import "../scripts/support/require-node.js";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { ensureChromium } from "../scripts/support/chromium.js";
import { BUILD_DIR, ROOT } from "../scripts/support/paths.js";
import { script } from "../scripts/support/run.js";
import { ensureBuilt } from "../scripts/support/set-up.js";

await script(async () => {
  process.env.E2E_SERVER_FILE = await ensureBuilt();
  process.env.CHROMIUM_PATH = await ensureChromium();
  // The benchmark is TypeScript, and esbuild is there only once the set-up has run.
  const { build } = await import("esbuild");
  const outfile = path.join(BUILD_DIR, "bench", "editor.mjs");
  await build({
    entryPoints: [path.join(ROOT, "bench", "editor", "main.ts")],
    outfile,
    bundle: true,
    packages: "external",
    platform: "node",
    format: "esm",
  });
  await import(pathToFileURL(outfile));
});
