import "./support/require-node.js";
import { startPostgres } from "./cluster/postgres.js";
import { runPackage, say, script } from "./support/run.js";
import { ensureInstalled } from "./support/set-up.js";

const USING_THE_STORE = ["lib/backup", "lib/store", "lib/runs", "lib/studio"];

await script(async () => {
  await ensureInstalled();
  const postgres = await startPostgres();
  try {
    say("Running the store's tests on PostgreSQL…");
    const chosen = process.argv.slice(2);
    await runPackage("vitest", "vitest", ["run", ...(chosen.length ? chosen : USING_THE_STORE)], {
      env: { NODE_ENV: "test", TEST_POSTGRES_URL: postgres.url },
      failure: "The tests failed on PostgreSQL.",
    });
  } finally {
    await postgres.remove();
  }
});
