import "../scripts/support/require-node.js";
import { ensureChromium } from "../scripts/support/chromium.js";
import { script } from "../scripts/support/run.js";
import { runBenchmark } from "./run.js";

await script(() =>
  runBenchmark("chat", async () => {
    process.env.CHROMIUM_PATH = await ensureChromium();
  }),
);
