import { expect, expectAccessible, test } from "./support";
import {
  agent,
  button,
  loop,
  messageBox,
  messagesOf,
  parallel,
  saveDemo,
  say,
  sequential,
} from "./support/chat";

const replyBox = (page, label) => page.getByRole("textbox", { name: `Reply as ${label}` });
const promptOf = (page, label) => page.getByRole("region", { name: `Prompt of ${label}` });

test("a newcomer with no model sees a flow run", async ({ page }) => {
  await page.goto("/");
  await page.getByRole("link", { name: "Try a rehearsal" }).click();
  await expect(page.getByText("You play the agents.")).toBeVisible();
  await expect(page.getByText("This playbook cannot run yet")).toBeHidden();
  await say(page, "Tidal power");
  await expect(page.getByRole("region", { name: /^Prompt of/ }).first()).toContainText("Tidal power");
  await button(page, "Auto-play").click();
  await expect(page.getByText("The answer is complete.")).toBeAttached();
  await expect(page.getByRole("article").last()).toContainText("Placeholder reply from");
  await expect(page.getByRole("article").filter({ hasNotText: "Rehearsal" })).toHaveCount(0);
  await button(page, "Past chats").click();
  await expect(page.getByRole("navigation", { name: "Past chats" })).toContainText("Rehearsal");
  await page.keyboard.press("Escape");

  await page.getByRole("link", { name: "New chat" }).click();
  await expect(page.getByRole("link", { name: "Connect a model" })).toBeVisible();
  await messageBox(page).fill("Wind power");
  await page.getByRole("link", { name: "Rehearse without one" }).click();
  await expect(page.getByText("You play the agents.")).toBeVisible();
  await expect(messageBox(page)).toHaveValue("Wind power");

  for (const address of ["/", "/chat"]) {
    await page.goto(address);
    await expect(page.getByRole("link", { name: /Tidal power/ })).toContainText("Rehearsal");
  }
});

test("a person plays a parallel, a loop and a handoff, across a reload", async ({ page, api, model }) => {
  const views = parallel("Views", agent("Pro", [], { outputKey: "pro" }), agent("Con", []));
  const polish = loop("Polish", { maxIterations: 3 }, agent("Critic", []));
  await saveDemo(api, sequential("Debate", views, polish, agent("Desk", [], {}, agent("Expert", []))));
  await api.saveAgent("critic", { instruction: "Judge this: {pro}", model: "critic" });
  await page.goto("/chat/demo");
  await page.getByRole("link", { name: "Rehearse" }).click();
  await expect(page.getByText("You play the agents.")).toBeVisible();
  await say(page, "Cats");

  await expect(promptOf(page, "Pro")).toContainText("You are pro.");
  await replyBox(page, "Con").fill("They scratch.");
  await page.reload();
  await expect(replyBox(page, "Con")).toHaveValue("They scratch.");
  await expect(promptOf(page, "Con")).toContainText("You are con.");
  await expectAccessible(page);
  await replyBox(page, "Pro").fill("They purr.");
  await page.keyboard.press("Enter");
  await expect(replyBox(page, "Con")).toBeFocused();
  await page.keyboard.press("Enter");

  await expect(promptOf(page, "Critic")).toContainText("Judge this: They purr.");
  await expect(replyBox(page, "Critic")).toBeFocused();
  await page.keyboard.type("Fine.");
  await button(page, "Exit the loop").click();
  await expect(page.getByText("Critic ended the loop in round 1")).toBeVisible();
  await button(page, "Hand off to Expert").click();
  await replyBox(page, "Expert").fill("Get two.");
  await button(page, "Reply").click();

  await expect(page.getByText("The answer is complete.")).toBeAttached();
  await expect(messagesOf(page, "Expert")).toContainText(/Rehearsal.*Get two\./);
  await expect(messageBox(page)).toBeFocused();
  expect(["pro", "con", "critic", "desk", "expert"].flatMap((name) => model.requests(name))).toEqual([]);
});
