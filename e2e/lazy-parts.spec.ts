import path from "node:path";
import { expect, expectAccessible, test } from "./support";
import { agent, button, saveDemo } from "./support/chat";

test("the builder outlasts parts that fail to load, and fetches them when asked again", async ({
  page,
  api,
  request,
}) => {
  await saveDemo(api, agent("Helper", ["Hi."]));
  const html = await (await request.get("/playbooks/demo/edit")).text();
  await page.route("**/_next/static/**/*.js", (route) =>
    html.includes(path.basename(route.request().url())) ? route.continue() : route.abort(),
  );
  const script = page.waitForResponse(/\/static\/.*\.js/);
  await page.goto("/playbooks/demo/edit");
  expect((await script).headers()["content-encoding"]).toBe("gzip");
  await button(page, "Add Loop").click();

  await button(page, "Try it").click();
  await expect(page.getByRole("listitem").filter({ hasText: "could not be loaded" })).toBeVisible();
  await expect(button(page, "Try it")).toHaveAttribute("aria-pressed", "false");
  await button(page, "Dismiss").click();
  await page.getByRole("radio", { name: "JSON" }).click();
  await expect(page.getByRole("alert").filter({ hasText: "could not be loaded" })).toBeVisible();
  await expectAccessible(page);

  await page.unrouteAll();
  await button(page, "Try again").click();
  await expect(page.getByRole("textbox", { name: "Playbook spec" })).toContainText('"loop"');
  await button(page, "Try it").click();
  await expect(page.getByRole("textbox", { name: "Message" })).toBeVisible();
});
