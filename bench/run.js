// `npm run bench -- [NAME…] [--OPTION…]`. A benchmark is a folder here that has a main.ts.

import "../scripts/support/require-node.js";
import { existsSync, readdirSync } from "node:fs";
import { cpus, loadavg } from "node:os";
import path from "node:path";
import { bundleOptions } from "../scripts/support/bundle.js";
import { BUILD_DIR } from "../scripts/support/paths.js";
import { run, StepError, script } from "../scripts/support/run.js";
import { ensureInstalled } from "../scripts/support/set-up.js";

const mainOf = (name) => path.join(import.meta.dirname, name, "main.ts");

function readArguments(given) {
  const all = readdirSync(import.meta.dirname).filter((name) => existsSync(mainOf(name)));
  const firstOption = given.findIndex((word) => word.startsWith("-"));
  const names = firstOption < 0 ? given : given.slice(0, firstOption);
  const options = given.slice(names.length);
  const unknown = names.find((name) => !all.includes(name));
  if (unknown) throw new StepError(`There is no benchmark "${unknown}". Choose from ${all.join(", ")}.`);
  if (options.length && names.length !== 1) {
    throw new StepError(`Options belong to one benchmark. Name one of ${all.join(", ")} before them.`);
  }
  return { names: names.length ? names : all, options };
}

function describeMachine() {
  const processors = cpus();
  return `${processors.length} × ${processors[0]?.model}, load ${loadavg()[0]?.toFixed(1)}, Node ${process.version}`;
}

/** In a process of its own, so that none inherits another's heap. */
async function runBenchmark(name, options) {
  // esbuild is there only once the set-up has run.
  const { build } = await import("esbuild");
  const outfile = path.join(BUILD_DIR, "bench", `${name}.mjs`);
  // The scripts find the project from where they lie, so they stay there.
  await build({ ...bundleOptions(mainOf(name), outfile), external: ["./scripts/*"] });
  console.log(`\n## ${name}\n\n${describeMachine()}`);
  await run(process.execPath, [outfile, ...options], { failure: `The benchmark "${name}" failed.` });
}

await script(async () => {
  const { names, options } = readArguments(process.argv.slice(2));
  await ensureInstalled();
  const failures = [];
  for (const name of names) await runBenchmark(name, options).catch((error) => failures.push(error.message));
  if (failures.length) throw new StepError(failures.join(" "));
});
