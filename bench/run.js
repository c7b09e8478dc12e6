import { cpus, loadavg } from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { BUILD_DIR, ROOT } from "../scripts/support/paths.js";
import { ensureBuilt } from "../scripts/support/set-up.js";

function describeMachine() {
  const processors = cpus();
  return `${processors.length} × ${processors[0]?.model}, load ${loadavg()[0]?.toFixed(1)}, Node ${process.version}`;
}

/** Builds the app if needed, calls `prepare`, then runs `bench/NAME/main.ts`. */
export async function runBenchmark(name, prepare) {
  process.env.E2E_SERVER_FILE = await ensureBuilt();
  await prepare?.();
  // The benchmark is TypeScript, and esbuild is there only once the set-up has run.
  const { build } = await import("esbuild");
  const outfile = path.join(BUILD_DIR, "bench", `${name}.mjs`);
  await build({
    entryPoints: [path.join(ROOT, "bench", name, "main.ts")],
    outfile,
    bundle: true,
    packages: "external",
    platform: "node",
    format: "esm",
  });
  console.log(describeMachine());
  await import(pathToFileURL(outfile));
}
