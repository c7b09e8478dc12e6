import "./support/require-node.js";
import { runPackage, say, script } from "./support/run.js";
import { ensureInstalled } from "./support/set-up.js";

await script(async () => {
  await ensureInstalled();
  say("Installing the package in temporary folders, and using it…");
  const args = ["test", "--config", "e2e/package", ...process.argv.slice(2)];
  await runPackage("@playwright/test", "playwright", args, { failure: "The package's tests failed." });
});
