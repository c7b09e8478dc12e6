import { readFileSync } from "node:fs";
import path from "node:path";
import { ROOT } from "../../scripts/support/paths.js";

const FENCED = /^( *)(`{3,}|~{3,})(.*)\n([\s\S]*?)^ *\2 *$/gm;
const DATA_LANGUAGES = ["json", "jsonc", "yaml", "mermaid", "text"];
export const DEFAULT_ADDRESS = /(?:localhost|127\.0\.0\.1):3000/g;

export function blocksOf(page: string) {
  const text = readFileSync(path.join(ROOT, page), "utf8");
  return [...text.matchAll(FENCED)].map(({ 1: indent, 3: info, 4: code, index }) => {
    const [language, ...marks] = info.trim().split(/\s+/);
    return {
      place: `${page}:${text.slice(0, index).split("\n").length}`,
      language,
      code: code.replace(new RegExp(`^${indent}`, "gm"), ""),
      file: marks.find((mark) => mark.startsWith("file="))?.slice("file=".length),
      isToRun: !marks.includes("no-run") && !DATA_LANGUAGES.includes(language),
    };
  });
}
