import { parseArgs } from "node:util";
import { StepError, script } from "../../scripts/support/run.js";
import { measureCrowd } from "./crowd";
import { measureSlowReaders } from "./slow-readers";

const LEAST_RUNS = 2000;

await script(async () => {
  const { runs } = parseArgs({ options: { runs: { type: "string", default: "10000" } } }).values;
  if (!/^\d+$/.test(runs) || Number(runs) < LEAST_RUNS) {
    throw new StepError(`--runs is "${runs}". Give a whole number from ${LEAST_RUNS}.`);
  }
  await measureCrowd(Number(runs));
  await measureSlowReaders();
});
