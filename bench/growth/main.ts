import { script } from "../../scripts/support/run.js";
import { measureSizes } from "./sizes";
import { measureStoredRuns } from "./stored-runs";

await script(async () => {
  await measureSizes();
  await measureStoredRuns();
});
