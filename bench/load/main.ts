import { script } from "../../scripts/support/run.js";
import { parseOptions, wholeNumber } from "../options";
import { measureCrowd } from "./crowd";
import { measureSlowReaders } from "./slow-readers";

const LEAST_RUNS = 2000;

await script(async () => {
  const { runs } = parseOptions({ runs: { type: "string", default: "10000" } });
  await measureCrowd(wholeNumber("runs", runs, LEAST_RUNS));
  await measureSlowReaders();
});
