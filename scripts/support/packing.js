import { existsSync } from "node:fs";
import { cp, readFile, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { FINISHED, USERS } from "./build-store.js";
import { StepError } from "./run.js";

const BOOKKEEPING = [FINISHED, USERS, ".next/trace", ".next/trace-build", ".next/turbopack"];
const MAP_OR_FILE_TRACE = /\.(js|css)\.map$|\.nft\.json$/;
/** Next records where it built in these, and serves from anywhere. */
const NAMING_THE_ROOT = [".next/required-server-files.json", ".next/required-server-files.js"];

/** Replaces `target` with what is needed to serve the build, which was made in the clone at `root`. */
export async function copyForPacking(build, target, root) {
  if (existsSync(path.join(build, ".next", "node_modules"))) {
    throw new StepError(
      "A page or route imports a package that Next does not bundle, and npm cannot pack the links to it in " +
        ".next/node_modules. Reach that package through the Studio, or list it in Next's transpilePackages.",
    );
  }

  const leftOut = BOOKKEEPING.map((name) => path.join(build, name));
  await rm(target, { recursive: true, force: true });
  await cp(build, target, {
    recursive: true,
    filter: (file) => !leftOut.includes(file) && !MAP_OR_FILE_TRACE.test(file),
  });

  const rootInJson = JSON.stringify(root).slice(1, -1);
  for (const file of NAMING_THE_ROOT.map((name) => path.join(target, name))) {
    await writeFile(file, (await readFile(file, "utf8")).replaceAll(`"${rootInJson}`, '".'));
  }
}
