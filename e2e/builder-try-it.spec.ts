import { expect, expectAccessible } from "./support";
import { test } from "./support/builder-test";
import { button, messageBox, messagesOf, say } from "./support/chat";

const drawerOf = (page) => page.getByRole("dialog", { name: "Try it" });

test("edits, saves and chats with no change of page", async ({ page, builder, api, model }) => {
  model.script("assistant", "Noted.");
  await builder.open("review");
  await builder.select("Author");
  await builder.field("Label").fill("Poet");
  await button(page, "Try it").click();

  await test.step("the flow is fitted to the room that is left", async () => {
    await expect(drawerOf(page)).toBeVisible();
    for (const card of await page.locator(".react-flow__node").all())
      await expect(card).toBeInViewport({ ratio: 0.99 });
  });

  await test.step("the builder's shortcuts leave the drawer alone", async () => {
    await expect(messageBox(page)).toBeFocused();
    await page.keyboard.type("oops");
    for (const key of ["Backspace", "Delete", "ControlOrMeta+z"]) await page.keyboard.press(key);
    await drawerOf(page).getByRole("region", { name: "Conversation" }).press("Delete");
    await expect(builder.card("Poet")).toBeVisible();
  });

  await test.step("a refused save sends nothing, and keeps the message", async () => {
    await builder.show("JSON");
    await builder.json.press("ControlOrMeta+End");
    await page.keyboard.insertText("!");
    await messageBox(page).fill("A poem");
    await button(page, "Save and send").click();
    await expect(drawerOf(page).getByRole("alert")).toContainText("Nothing was sent");
    await expect(messageBox(page)).toHaveValue("A poem");
    await builder.json.press("ControlOrMeta+End");
    await page.keyboard.press("Backspace");
    await builder.show("Builder");
  });

  await button(page, "Save and send").click();
  await expect(page.getByText("The answer is complete.")).toBeAttached();
  await expect(messagesOf(page, "Poet").first()).toContainText("Noted.");
  await expect(builder.status).toHaveText("Saved");
  expect(JSON.stringify(await api.get("Playbook", "review"))).toContain("Poet");
  await expectAccessible(page);

  await messageBox(page).press("Escape");
  await expect(drawerOf(page)).toBeHidden();
  await expect(button(page, "Try it")).toBeFocused();
  await page.keyboard.press("Enter");
  await button(page, "Fork from Judge").first().click();
  await button(page, "Fork").click();
  await expect(messagesOf(page, "Poet").first()).toContainText("Reused");
  await page.getByRole("link", { name: "the original chat" }).click();
  await expect(messagesOf(page, "Poet").first()).not.toContainText("Reused");
  await expect(page).toHaveURL("/playbooks/review/edit");

  const opened = page.context().waitForEvent("page");
  await page.getByRole("link", { name: "Open in the playground" }).click();
  await expect(messagesOf(await opened, "You")).toContainText("A poem");
});

test.describe("with no model", () => {
  test.use({ defaultModel: "" });

  test("of stacked branches, the one that has the keyboard is in view", async ({ page }) => {
    await page.goto("/playbooks/research-brief/edit");
    await button(page, "Try it").click();
    await say(page, "Tidal power");
    await expect(page.getByRole("region", { name: /^Prompt of/ })).toContainText(
      Array(3).fill("Tidal power"),
    );
    for (const label of ["Background", "Opportunities", "Risks", "Editor"]) {
      const box = page.getByRole("textbox", { name: `Reply as ${label}` });
      await expect(box).toBeFocused();
      await expect(box).toBeInViewport({ ratio: 0.9 });
      await page.keyboard.type("Noted.");
      await page.keyboard.press("Enter");
    }
    await expect(messagesOf(page, "Editor").getByText("Final answer")).toBeInViewport();
  });

  test("a new playbook is saved first, then rehearsed", async ({ page, builder }) => {
    await builder.open();
    await page.getByLabel("Title", { exact: true }).fill("Fresh");
    await button(page, "Try it").click();
    await button(page, "Save and try").click();
    await expect(drawerOf(page)).toContainText("This playbook cannot run yet");
    await builder.goTo("Flow");
    await builder.palette.getByRole("button", { name: "Add Author", exact: true }).click();
    await expect(drawerOf(page)).toContainText("You play the agents.");
    await builder.save();
    await say(page, "Hello");
    await page.getByRole("textbox", { name: "Reply as Author" }).fill("Hi.");
    await button(page, "Reply").click();
    await expect(page.getByText("The answer is complete.")).toBeAttached();
    await expect(messagesOf(page, "Author")).toContainText(/Rehearsal.*Hi\./);
  });
});
