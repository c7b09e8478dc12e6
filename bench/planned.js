import "../scripts/support/require-node.js";
import { script } from "../scripts/support/run.js";
import { runBenchmark } from "./run.js";

await script(() => runBenchmark("planned"));
