import { ROOT } from "./paths.js";

/** esbuild's options for a TypeScript file that Node is to run. Packages stay in node_modules. */
export function bundleOptions(entry, outfile) {
  return {
    absWorkingDir: ROOT,
    entryPoints: [entry],
    outfile,
    bundle: true,
    packages: "external",
    platform: "node",
    format: "esm",
    target: "node20",
    logLevel: "warning",
  };
}
