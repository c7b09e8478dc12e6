import "./support/require-node.js";
import { pathToFileURL } from "node:url";
import { script } from "./support/run.js";
import { ensureBuilt } from "./support/set-up.js";

await script(async () => {
  // The server runs in this very process, so it gets npm's signals and holds the claim on its build.
  await import(pathToFileURL(await ensureBuilt()));
});
