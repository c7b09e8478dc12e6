import { expect, expectAccessible, test } from "./support";
import { agent, button, messageBox, messagesOf, saveDemo, say } from "./support/chat";

const PROMPTS = {
  standup: ["Write the stand-up notes.", "Draft today's notes"],
  summarise: ["Summarise {{topic}} in a line.", "One line on any topic"],
  translate: ["Put {{text}} into {{language}}.", "Say it in another language"],
};

test.beforeEach(async ({ page, api }) => {
  await saveDemo(api, agent("Helper", [({ messages }) => `Heard: ${messages.at(-1).text}`]));
  for (const [name, [prompt, description]] of Object.entries(PROMPTS)) {
    await api.save("Prompt", name, { prompt }, { description });
  }
  const { spec } = await api.get("Playbook", "demo");
  await api.savePlaybook("demo", { ...spec, prompts: Object.keys(PROMPTS) }, { title: "Demo" });
  await page.goto("/chat/demo");
  await expect(messageBox(page)).toBeFocused();
});

test("a slash completes by keyboard, and the message keeps what was typed", async ({ page }) => {
  await page.keyboard.type("/");
  await expect(page.getByRole("option")).toHaveCount(3);
  await page.keyboard.press("ArrowDown");
  const active = page.getByRole("option", { selected: true });
  await expect(active).toHaveText("/summarise One line on any topic");
  await expect(messageBox(page)).toHaveAttribute("aria-activedescendant", await active.getAttribute("id"));
  await expectAccessible(page);

  await page.keyboard.press("Enter");
  await expect(messageBox(page)).toHaveAccessibleDescription("After /summarise, type the topic.");
  await page.keyboard.type("tides\n");
  await expect(messagesOf(page, "Helper")).toContainText("Heard: Summarise tides in a line.");
  const expansion = messagesOf(page, "You").getByText("Summarise tides in a line.");
  await expect(messagesOf(page, "You").getByText("/summarise tides", { exact: true })).toBeVisible();
  await expect(expansion).toBeHidden();
  await page.getByText("Sent as").click();
  await expect(expansion).toBeVisible();
  await expectAccessible(page);
});

test("the mouse picks a command, and text that names none is sent as typed", async ({ page }) => {
  await page.getByRole("list", { name: "Commands" }).getByRole("button", { name: "/summarise" }).click();
  await expect(messageBox(page)).toHaveValue("/summarise ");
  await messageBox(page).fill("/st");
  await page.getByRole("option", { name: "/standup" }).click();
  await page.keyboard.press("Enter");
  await expect(messagesOf(page, "Helper")).toContainText("Heard: Write the stand-up notes.");

  await messageBox(page).fill("/s");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("listbox")).toBeHidden();
  await say(page, "/etc/hosts is what?");
  await expect(messagesOf(page, "Helper").last()).toContainText("Heard: /etc/hosts is what?");
});

test("a form asks for several placeholders, and keeps them when cancelled or refused", async ({
  page,
  server,
}) => {
  await page.keyboard.type("/tr\n");
  const form = page.getByRole("dialog", { name: "/translate" });
  await form.getByLabel("text").fill("good morning");
  await button(page, "Cancel").click();
  await expect(messageBox(page)).toHaveValue("/translate ");
  await messageBox(page).press("Enter");
  await expect(form.getByLabel("text")).toHaveValue("good morning");
  await form.getByLabel("language").fill("Welsh");
  await expectAccessible(page);

  await server.kill();
  await form.getByRole("button", { name: "Send" }).click();
  await expect(form.getByRole("alert")).toContainText("did not answer");
  await server.start();
  await form.getByLabel("language").press("Enter");
  await expect(messagesOf(page, "Helper")).toContainText("Heard: Put good morning into Welsh.");
  await expect(messageBox(page)).toBeEmpty();
});
