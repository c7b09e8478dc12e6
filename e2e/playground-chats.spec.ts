import { expect, expectAccessible, test } from "./support";
import { agent, button, messageBox, messagesOf, saveDemo, say } from "./support/chat";

// Wide enough for the list to stand beside the flow.
test.use({ viewport: { width: 1600, height: 900 } });

const pastChats = (page) => page.getByRole("navigation", { name: "Past chats" }).getByRole("link");

test.beforeEach(({ api }) =>
  saveDemo(api, agent("Helper", [({ messages }) => `Re: ${messages.at(-1).text}`])),
);

test("new chat, past chats, back and forward each show the right conversation", async ({ page }) => {
  const answers = messagesOf(page, "Helper");
  await page.goto("/chat");
  await page.getByRole("link", { name: "Demo" }).click();
  await expect(page.getByRole("heading", { name: "Chat with Demo" })).toBeVisible();
  await expectAccessible(page);
  await say(page, "One");
  await expect(page).toHaveURL(/\/chat\/demo\?session=/);
  await expect(messageBox(page)).toBeFocused();
  await say(page, "Two");
  await expect(answers).toHaveText([/Re: One/, /Re: Two/]);

  await page.getByRole("link", { name: "New chat" }).click();
  await expect(answers).toHaveCount(0);
  await say(page, "Other");
  await expect(answers).toHaveText([/Re: Other/]);
  await expect(pastChats(page)).toHaveText([/^Other/, /^One/]);

  await page.goBack();
  await expect(answers).toHaveText([/Re: One/, /Re: Two/]);
  await page.goForward();
  await expect(answers).toHaveText([/Re: Other/]);
  await pastChats(page).filter({ hasText: "One" }).click();
  await expect(answers).toHaveCount(2);
  await say(page, "Three");
  await expect(answers).toHaveCount(3);

  await page.getByRole("link", { name: "Playground" }).click();
  await expect(page.getByRole("heading", { name: "Recent chats" })).toBeVisible();
  await expectAccessible(page);
  await page.goBack();
  await expect(answers).toHaveText([/Re: One/, /Re: Two/, /Re: Three/]);
});

test("Enter sends, but not with Shift or during composition", async ({ page }) => {
  await page.goto("/chat/demo");
  await expect(messageBox(page)).toBeFocused();
  await page.keyboard.type("Line one");
  await page.keyboard.press("Shift+Enter");
  await messageBox(page).dispatchEvent("keydown", { key: "Enter", isComposing: true });
  await page.keyboard.type("Line two");
  await expect(messageBox(page)).toHaveValue("Line one\nLine two");
  await page.keyboard.press("Enter");
  await expect(messagesOf(page, "Helper")).toContainText("Re: Line one Line two");
  await expect(messageBox(page)).toBeEmpty();
});

test("past chats are paged, and deleted after a confirmation", async ({ page, api }) => {
  for (let number = 1; number <= 22; number++) await api.run("demo", `Chat ${number}`);
  await page.goto("/chat/demo");
  await expect(messageBox(page)).toBeFocused();
  await expect(pastChats(page)).toHaveCount(20);
  await button(page, "Show older chats").click();
  await expect(pastChats(page)).toHaveCount(22);

  await pastChats(page).last().click();
  await expect(messagesOf(page, "You")).toHaveText("Chat 1");
  const address = page.url();
  await button(page, "Delete chat: Chat 1").click();
  await expectAccessible(page);
  await page.getByRole("alertdialog").getByRole("button", { name: "Delete" }).click();
  await expect(page).toHaveURL("/chat/demo");
  await expect(pastChats(page)).toHaveCount(21);

  await page.goto(address);
  await expect(page.getByRole("heading", { name: "This chat was not found" })).toBeVisible();
});

test("the switcher opens another playbook", async ({ page, api }) => {
  await api.savePlaybook("second", {}, { title: "Second" });
  await page.goto("/chat/demo");
  await expect(messageBox(page)).toBeFocused();
  await button(page, "Demo").click();
  await page.getByRole("menuitemradio", { name: "Second" }).click();
  await expect(page.getByRole("link", { name: "Edit" })).toHaveAttribute("href", "/playbooks/second/edit");
});

test("a deleted playbook's chats stay readable, and an unknown one is named", async ({
  page,
  api,
  request,
}) => {
  const { sessionId } = await api.run("demo", "Remember me");
  await expect(await request.delete("/api/v1/playbooks/demo")).toBeOK();

  await page.goto(`/chat/demo?session=${sessionId}`);
  await expect(messagesOf(page, "Helper")).toContainText("Re: Remember me");
  await expect(page.getByText("This playbook has been deleted")).toBeVisible();
  await expect(messageBox(page)).toHaveCount(0);
  await expectAccessible(page);

  await page.goto("/chat/nothing");
  await expect(page.getByRole("heading", { name: "There is no playbook named “nothing”" })).toBeVisible();
  await expectAccessible(page);
});
