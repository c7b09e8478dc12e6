import { expect, expectAccessible, test } from "./support";
import { chooseAction } from "./support/lists";

const COLLECTIONS = ["agents", "models", "prompts", "skills", "spectemplates", "tools", "mcpservers"];
const PAGES = [
  "/",
  "/playbooks",
  ...COLLECTIONS.flatMap((collection) => [`/catalog/${collection}`, `/catalog/${collection}/new`]),
  "/catalog/secrets",
  "/nowhere",
];

for (const colorScheme of ["light", "dark"] as const) {
  test.describe(`in the ${colorScheme} theme`, () => {
    test.use({ colorScheme });

    test("every page is accessible", async ({ page, api, model }) => {
      test.slow();
      await api.saveModel("tiny", model.script("tiny"), { title: "Tiny" });
      for (const path of PAGES) {
        await page.goto(path);
        await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
        // A form is disabled until its scripts have run.
        await expect(page.locator("fieldset:disabled")).toHaveCount(0);
        await expectAccessible(page);
      }

      await page.goto("/catalog/models");
      await chooseAction(page, "Tiny", "Make default");
      await expect(page.getByRole("row", { name: "Tiny Default" })).toBeVisible();
      await chooseAction(page, "Tiny", "Delete");
      await expectAccessible(page);
    });
  });
}

test("a chosen theme beats the system's, and is in the page before any script runs", async ({ page }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await page.goto("/playbooks");
  const body = page.locator("body");
  const dark = await body.evaluate((element) => getComputedStyle(element).backgroundColor);

  await page.getByRole("button", { name: "Theme" }).click();
  await page.getByRole("menuitemradio", { name: "Light" }).click();

  await expect(body).not.toHaveCSS("background-color", dark);
  expect(await (await page.request.get("/")).text()).toContain('data-theme="light"');
});

test("no page is wider than a phone", async ({ page }) => {
  await page.setViewportSize({ width: 375, height: 667 });
  for (const path of PAGES) {
    await page.goto(path);
    const overflows = await page
      .locator("html, main, main > *, main div.overflow-y-auto")
      .evaluateAll((boxes) => boxes.some((box) => box.scrollWidth > box.clientWidth));
    expect(overflows, path).toBe(false);
  }
});

test("an unknown kind or resource is not found", async ({ page }) => {
  for (const path of ["/catalog/widgets", "/catalog/agents/nobody/edit"]) {
    await page.goto(path);
    await expect(page.getByRole("heading", { name: "Page not found" })).toBeVisible();
  }
});
