import { expect, expectAccessible, test } from "./support";
import { chooseAction, confirmDeletion } from "./support/lists";

test("creates a secret, gives it to a model, replaces its value and deletes it", async ({
  page,
  api,
  model,
}) => {
  const spec = model.script("tiny", ({ headers }) => headers.authorization?.split("-").at(-1) ?? "keyless");
  await api.saveModel("tiny", spec, { title: "Tiny" });
  async function create(value: string) {
    await page.getByRole("button", { name: "New secret" }).click();
    await page.getByLabel("Name").fill("team");
    await page.getByLabel("Address").fill(model.url);
    await page.getByLabel("Value").fill(value);
    await page.getByRole("button", { name: "Create secret" }).click();
  }

  await page.goto("/catalog/secrets");
  await create("test-key-first");
  await expect(page.getByRole("row", { name: "team" })).toContainText(new URL(model.url).origin);
  await create("test-key-other");
  await expect(page.getByText("Another secret has this name")).toBeVisible();
  await expectAccessible(page);

  await page.goto("/catalog/models/tiny/edit");
  await page.getByLabel("Stored secret").selectOption("team");
  await page.getByRole("button", { name: "Save model" }).click();
  await expect(page).toHaveURL("/catalog/models");
  await page.getByRole("link", { name: "Secrets" }).click();
  await page.getByRole("searchbox", { name: "Search secrets" }).fill("tiny");
  await chooseAction(page, "team", "Replace value");
  await page.getByLabel("Value").fill("test-key-second");
  await page.getByRole("button", { name: "Replace value" }).click();
  await page.getByRole("link", { name: "Tiny" }).click();
  await page.getByRole("button", { name: "Test connection" }).click();
  await expect(page.getByText("The model replied: second")).toBeVisible();

  await page.getByRole("link", { name: "Secrets" }).click();
  expect(await (await page.request.get("/catalog/secrets")).text()).not.toContain("test-key");
  await chooseAction(page, "team", "Delete");
  await expect(page.getByRole("alertdialog")).toContainText('It is used by "Tiny"');
  await confirmDeletion(page);
  await expect(page.getByText("No secrets are stored")).toBeVisible();
});
