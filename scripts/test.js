import "./support/require-node.js";
import { runBrowserTests } from "./support/browser-tests.js";
import { runPackage, runVitest, say, script } from "./support/run.js";
import { ensureInstalled } from "./support/set-up.js";

await script(async () => {
  await ensureInstalled();

  say("Checking format, lint rules and imports…");
  await runPackage("@biomejs/biome", "biome", ["check", "--error-on-warnings", "."], {
    failure: 'Biome found problems. "npm run format" repairs those that it can.',
  });

  say("Checking types…");
  await runPackage("typescript", "tsc", [], { failure: "The type check failed." });

  say("Running the unit tests…");
  await runVitest([], {
    failure: "The unit tests failed.",
  });

  await runBrowserTests([]);
  say("Everything passed.");
});
