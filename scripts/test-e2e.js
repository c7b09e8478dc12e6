import "./support/require-node.js";
import { runBrowserTests } from "./support/browser-tests.js";
import { script } from "./support/run.js";
import { ensureInstalled } from "./support/set-up.js";

await script(async () => {
  await ensureInstalled();
  await runBrowserTests(process.argv.slice(2));
});
