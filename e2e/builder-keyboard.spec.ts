import type { Page } from "@playwright/test";
import { expect, expectAccessible } from "./support";
import { test } from "./support/builder-test";

async function press(page: Page, ...keys: string[]) {
  for (const key of keys) await page.keyboard.press(key);
}

/** Opens a list with a key, and takes the first match. */
async function pick(page: Page, key: string, search: string) {
  await press(page, key);
  await expect(page.getByRole("dialog").getByRole("combobox")).toBeFocused();
  await page.keyboard.type(search);
  await expect(page.getByRole("option", { selected: true })).toContainText(search);
  await press(page, "Enter");
}

test("builds and saves a nested playbook with the keyboard alone", async ({ page, api, builder }) => {
  await builder.open();
  async function tabTo(target) {
    await expect(target).toBeEnabled();
    for (let presses = 0; presses < 40 && !(await target.evaluate((it) => it.matches(":focus"))); presses++) {
      await press(page, "Tab");
    }
    await expect(target).toBeFocused();
  }
  await tabTo(page.getByLabel("Title"));
  await page.keyboard.type("By keys");
  await tabTo(page.getByRole("button", { name: "Next: Agentic Flow Builder" }));
  await press(page, "Enter");
  await expect(builder.canvas).toBeVisible();

  await pick(page, "a", "Sequential");
  await pick(page, "a", "Judge");
  await pick(page, "Shift+A", "Author");
  await expect(builder.card("Author")).toBeFocused();
  await press(page, "Alt+ArrowUp", "Shift+ArrowRight", "Shift+L");
  await expect(builder.childrenOf("Loop")).toHaveText(["1Author", "2Judge"]);

  await press(page, "Enter");
  await page.keyboard.type("Polish");
  await press(page, "Escape");
  await expect(builder.card("Polish")).toBeFocused();

  await press(page, "ArrowDown", "ArrowRight");
  await expect(builder.card("Judge")).toBeFocused();
  await press(page, "ControlOrMeta+d");
  await pick(page, "m", "Sequential");
  await pick(page, "ControlOrMeta+k", "Wrap in Parallel");
  await pick(page, "/", "Polish");
  await press(page, "ArrowUp");
  await expect(builder.card("Sequential")).toBeFocused();

  await press(page, "ControlOrMeta+s");
  await expect(builder.status).toHaveText(/^Saved/);
  const { nodes, edges } = (await api.get("Playbook", "by-keys")).spec.flow;
  const childrenOf = (id) => edges.filter(({ source }) => source === id).map(({ target }) => target);
  expect(["sequential", "polish", "parallel"].map(childrenOf)).toEqual([
    ["polish", "parallel"],
    ["author", "judge"],
    ["judge-2"],
  ]);
  const xOf = (wanted) => nodes.find(({ id }) => id === wanted).position.x;
  expect(xOf("author")).toBeLessThan(xOf("judge"));
  expect(xOf("judge")).toBeLessThan(xOf("judge-2"));
});

test("moves cards by key in one step, and leaves typing to the fields", async ({ page, builder }) => {
  await builder.open("review");
  await builder.card("Author").press("Enter");
  const place = await builder.card("Author").boundingBox();
  await press(page, "ControlOrMeta+ArrowLeft", "ControlOrMeta+ArrowDown");
  await expect.poll(() => builder.card("Author").boundingBox()).not.toEqual(place);
  await press(page, "ControlOrMeta+z");
  await expect(builder.status).toHaveText("Saved");

  await press(page, "Enter");
  await page.keyboard.type("a Map? +/-");
  await expect(builder.field("Label")).toHaveValue("a Map? +/-");
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`every overlay is accessible in the ${colorScheme} theme`, async ({ page, builder }) => {
    test.slow();
    await page.emulateMedia({ colorScheme });
    await builder.open("review");
    await builder.select("Author");
    await press(page, "Shift+M");
    for (const key of ["ControlOrMeta+k", "ControlOrMeta+f", "a", "m", "?", "Shift+F10"]) {
      const overlay = page.getByRole("dialog").or(page.getByRole("menu"));
      await press(page, key);
      await expect(overlay).toBeVisible();
      await expectAccessible(page);
      await press(page, "Escape");
      await expect(overlay).toBeHidden();
      await expect(builder.card("Author")).toBeFocused();
    }
  });
}
