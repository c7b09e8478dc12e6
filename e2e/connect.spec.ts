import type { Page } from "@playwright/test";
import { expect, test } from "./support";

const KEY = "sk-test-0123456789abcdef";

async function describeServer(page: Page, address: string, modelId: string) {
  await page.getByRole("radio", { name: "OpenAI-compatible" }).click();
  await page.getByLabel("Address").fill(address);
  await page.getByLabel("Model id").fill(modelId);
}

test("a first start leads to connecting a model, and on to Home", async ({ page, model, api }) => {
  model.script("tiny", ({ headers }) =>
    headers.authorization === `Bearer ${KEY}` ? "OK" : { status: 401, message: "Incorrect key." },
  );
  await page.goto("/");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Connect a model");

  await describeServer(page, model.url, "tiny");
  await page.getByLabel("API key").fill("wrong-key-123456");
  await page.getByRole("button", { name: "Test connection" }).click();
  await expect(page.getByRole("main").getByRole("alert")).toContainText("Incorrect key.");

  await page.getByLabel("API key").fill(KEY);
  await expect(page.getByText("Could not connect")).toBeHidden();
  await page.getByRole("button", { name: "Test connection" }).click();
  await expect(page.getByText("The model replied: OK")).toBeVisible();

  await page.getByRole("button", { name: "Save and continue" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Home");
  expect((await api.run("assistant", "Hello")).output).toBe("OK");
});

test("a stored key comes back in no page, answer or log", async ({ page, model, request, server }) => {
  await page.goto("/connect?next=/catalog/models");
  await describeServer(page, model.url, "tiny");
  await page.getByLabel("API key").fill(KEY);
  await page.getByRole("button", { name: "Save and continue" }).click();
  await page.getByRole("link", { name: "tiny" }).click();

  await expect(page.getByText(`A key is stored for ${new URL(model.url).origin}.`)).toBeVisible();
  await expect(page.getByLabel("API key")).toBeEmpty();
  const pages = ["/", "/connect", "/catalog/models", "/catalog/models/tiny/edit", "/playbooks/new"];
  for (const path of [...pages, "/api/v1/models", "/api/v1/models/tiny", "/api/v1/secrets"]) {
    const response = await request.get(path);
    await expect(response).toBeOK();
    expect(await response.text()).not.toContain(KEY);
  }
  expect(server.log).not.toContain(KEY);
});

test("goes Home when the next address is not in the app", async ({ page, model, server }) => {
  await page.goto(`/connect?next=//${new URL(model.url).host}`);
  await describeServer(page, model.url, "tiny");
  await page.getByRole("button", { name: "Save and continue" }).click();

  await expect(page).toHaveURL(`${server.url}/`);
});

test("a preset fills in its address, and forgets a key typed for another provider", async ({ page }) => {
  await page.goto("/connect");
  await page.getByLabel("API key").fill(KEY);
  await page.getByRole("radio", { name: "Ollama" }).click();

  await expect(page.getByLabel("Address")).toHaveValue("http://localhost:11434/v1");
  await expect(page.getByLabel("API key")).toBeEmpty();

  await page.getByRole("button", { name: "Save and continue" }).click();
  await expect(page.getByLabel("Model id")).toBeFocused();
  await expect(page.getByLabel("Model id")).toHaveAccessibleDescription(/Give the id/);
});

test("a hosted provider is not saved without a key", async ({ page }) => {
  await page.goto("/connect");
  await page.getByLabel("Model id").fill("some-model");
  await page.getByRole("button", { name: "Save and continue" }).click();

  await expect(page.getByLabel("API key")).toHaveAccessibleDescription(/OpenAI needs an API key/);
});

test.describe("with a key in the environment", () => {
  test.use({ serverEnv: { ANTHROPIC_API_KEY: KEY } });

  test("starts at that provider and names the variable", async ({ page }) => {
    await page.goto("/connect");

    await expect(page.getByRole("radio", { name: "Anthropic" })).toBeChecked();
    await expect(page.getByLabel("API key")).toHaveAccessibleDescription(/ANTHROPIC_API_KEY/);
    expect(await page.content()).not.toContain(KEY);
  });
});
