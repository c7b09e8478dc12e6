import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import path from "node:path";

const SOURCES = [
  "app",
  "components",
  "examples",
  "lib",
  "public",
  "scripts/support/build.js",
  "scripts/support/bundle.js",
  "instrumentation-client.ts",
  "next.config.ts",
  "package.json",
  "package-lock.json",
  "tsconfig.json",
];

const NOT_SOURCE = /\.test\.[jt]sx?$|^testing$|^\.DS_Store$/;

/** Changes when, and only when, the name or content of something that goes into a build does. */
export function hashSources(root) {
  const hash = createHash("sha256");
  for (const file of SOURCES.flatMap((source) => filesAt(root, source))) {
    const content = readFileSync(path.join(root, file));
    hash.update(`${file}\0${content.length}\0`).update(content);
  }
  return hash.digest("hex").slice(0, 16);
}

function filesAt(root, entry) {
  const stats = statSync(path.join(root, entry), { throwIfNoEntry: false });
  if (!stats) return [];
  if (!stats.isDirectory()) return [entry];
  return readdirSync(path.join(root, entry))
    .filter((name) => !NOT_SOURCE.test(name))
    .sort()
    .flatMap((name) => filesAt(root, `${entry}/${name}`));
}
