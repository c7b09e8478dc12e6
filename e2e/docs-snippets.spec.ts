import { readdirSync } from "node:fs";
import path from "node:path";
import { ROOT } from "../scripts/support/paths.js";
import { expect } from "./support";
import { blocksOf, DEFAULT_ADDRESS } from "./support/doc-blocks";
import { canRun, obligingModel, test } from "./support/snippets";

// The rules for a block are in docs/contributing.md.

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
