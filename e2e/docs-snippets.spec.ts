import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { ROOT } from "../scripts/support/paths.js";
import { expect } from "./support";
import { canRun, obligingModel, test } from "./support/snippets";

// The rules for a block are in docs/contributing.md.

const FENCED = /^( *)(`{3,}|~{3,})(.*)\n([\s\S]*?)^ *\2 *$/gm;
const DATA_LANGUAGES = ["json", "jsonc", "yaml", "mermaid", "text"];
const DEFAULT_ADDRESS = /(?:localhost|127\.0\.0\.1):3000/g;

function blocksOf(page: string) {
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

const manual = readdirSync(path.join(ROOT, "docs")).filter((name) => name.endsWith(".md"));

test.use({ defaultModel: "default" });

for (const page of ["README.md", ...manual.map((name) => `docs/${name}`)]) {
  const blocks = blocksOf(page);
  if (!blocks.some(({ isToRun }) => isToRun)) continue;

  test(`the snippets of ${page} run`, async ({ terminal, server, model, api }) => {
    test.slow();
    model.script("default", obligingModel("An answer."));
    const { runId, sessionId } = await api.run("assistant", "Hello");

    for (const { place, language, code, file, isToRun } of blocks) {
      const local = code
        .replace(DEFAULT_ADDRESS, new URL(server.url).host)
        .replace(/(?<![$\w])RUN_ID\b(?!=)/g, runId)
        .replace(/(?<![$\w])SESSION_ID\b(?!=)/g, sessionId);
      if (file) terminal.write(file, local);
      if (!isToRun) continue;
      await test.step(place, async () => {
        expect(canRun(language), `Nothing runs "${language}". Mark the block no-run.`).toBe(true);
        const origins = local.match(/\bhttps?:\/\/[\w.:-]+/g) ?? [];
        const elsewhere = origins.filter((origin) => origin !== server.url);
        expect(elsewhere, "The block names another server. Mark it no-run.").toEqual([]);
        await terminal.run(language, local);
      });
    }
  });
}
