import { expect, test } from "vitest";
import { resource } from "../spec/testing/sketch";
import { testStudio } from "./testing/test-studio";

const textsOf = ({ items }) => items.map((item) => item.resource.spec.prompt);

test("revisions are paged from the newest, and a name used again starts a new history", async () => {
  const { catalog } = await testStudio();
  const save = (prompt) => catalog.save(resource("Prompt", "greet", { prompt }));
  for (const prompt of ["old 1", "old 2", "old 3", "old 4"]) await save(prompt);
  await catalog.remove({ kind: "Prompt", name: "greet" });
  await expect(catalog.revisions("Prompt", "greet", {})).rejects.toMatchObject({ code: "not_found" });
  for (const prompt of ["one", "two", "three"]) await save(prompt);

  const first = await catalog.revisions("Prompt", "greet", { limit: 2 });
  await save("four");
  const second = await catalog.revisions("Prompt", "greet", { limit: 2, cursor: first.nextCursor });
  expect([textsOf(first), textsOf(second), second.nextCursor]).toEqual([["three", "two"], ["one"], null]);

  expect((await catalog.revision("Prompt", "greet", 2)).resource.spec.prompt).toBe("two");
  for (const number of [0, 5]) {
    await expect(catalog.revision("Prompt", "greet", number)).rejects.toMatchObject({ code: "not_found" });
  }
  await expect(catalog.revisions("Prompt", "greet", { cursor: "x" })).rejects.toMatchObject({
    code: "bad_request",
  });
});
