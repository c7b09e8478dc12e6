import { expect, expectAccessible, gate, test } from "./support";
import {
  agent,
  button,
  loop,
  messagesOf,
  parallel,
  saveDemo,
  say,
  sequential,
  startDemo,
} from "./support/chat";

const flow = (page) => page.getByRole("region", { name: "Flow" });
const node = (page, label) => flow(page).getByRole("button", { name: new RegExp(`^${label}:`) });
const block = (page, title) => page.getByRole("figure", { name: title, exact: true });
const tab = (page, name) => page.getByRole("tab", { name });
const figures = (page, name) => page.getByRole("list", { name }).getByRole("listitem");
const handOffTo = (id) => ({ toolCalls: [{ name: "transfer_to_agent", arguments: { agent_name: id } }] });

async function expectNodes(page, states) {
  for (const [label, state] of Object.entries(states)) {
    await expect(node(page, label)).toHaveAccessibleName(`${label}: ${state}`);
  }
}

test("the flow follows a run, and its steps, keys and time can be looked into", async ({
  page,
  api,
  model,
}) => {
  const [slow, second] = [gate(), gate()];
  const research = parallel(
    "Research",
    agent("Market", [{ text: [slow, "Demand is up."] }], { outputKey: "notes" }),
    agent("Risks", [{ status: 503, message: "Overloaded" }, "Supply is tight."], { outputKey: "notes" }),
  );
  const polish = loop(
    "Polish",
    { exitWhen: "verdict == approved" },
    agent("Writer", ["First draft.", { text: ["Second ", second, "draft."] }], { outputKey: "draft" }),
    agent("Critic", ["Too vague", "Approved"], { outputKey: "verdict" }),
  );
  await saveDemo(api, sequential("Brief", research, polish));
  await api.saveAgent("writer", {
    model: "writer",
    instruction: "Write from: {notes}",
    model_arguments: { temperature: 0.2 },
  });
  const writer = await api.get("Model", "writer");
  await api.saveModel("writer", { ...writer.spec, price: { input: 2, output: 10 } });
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto("/chat/demo");
  await expect(flow(page).getByText("Critic")).toBeInViewport({ ratio: 1 });

  await say(page, "Should we launch?");
  await expectNodes(page, { Research: "Running", Market: "Running", Risks: "Done", Writer: "Not run" });
  slow.release();
  await expectNodes(page, { Research: "Done", Polish: "Running, Round 2 of 5", Writer: "Running ×2" });
  await expectAccessible(page);

  await test.step("a running step shows the request that its model got", async () => {
    await node(page, "Writer").click();
    await expect(messagesOf(page, "Writer").last()).toHaveAttribute("data-focus", "step");
    await expect(messagesOf(page, "Writer").first()).toHaveAttribute("data-focus", "node");
    const { system } = await model.request("writer", 2);
    expect(system).toContain("Write from: Supply is tight.");
    await block(page, "Instruction").getByRole("button", { name: "Copy" }).click();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(system);
    await page.getByRole("button", { name: "Arguments temperature" }).click();
    await expect(block(page, "Model arguments")).toContainText('"temperature": 0.2');
    await page.getByRole("button", { name: "Tools exit_loop" }).click();
    await expect(block(page, "exit_loop")).toBeVisible();

    second.release();
    await expect(block(page, "Reply")).toContainText("Second draft.");
    await expect(figures(page, "This step")).toHaveText([
      /^Time \d/,
      "Calls 1",
      "Tokens 10 in, 5 out",
      "Cost 0.00007",
    ]);
    await page.getByRole("combobox", { name: "Visit" }).selectOption("Round 1");
    await expect(block(page, "Reply")).toContainText("First draft.");
    await expect(figures(page, "Totals")).toHaveText([
      /^Time \d/,
      "Calls 6",
      "Tokens 60 in, 30 out",
      "Cost unknown",
    ]);
    await expectAccessible(page);
  });

  await test.step("a loop shows each check", async () => {
    await node(page, "Polish").click();
    await expect(page.getByRole("list", { name: "Rounds" }).getByRole("listitem")).toHaveText([
      /verdict after round 1.*Too vague.*Not met Tested with == against "approved"/,
      /verdict after round 2.*Approved.*Met Tested with == against "approved"/,
    ]);
  });

  await test.step("the later branch wins a key, though it ended first", async () => {
    await tab(page, "State").click();
    await expect(block(page, "notes")).toHaveText(/by Risks.*Supply is tight/);
    await expect(block(page, "draft")).toHaveText(/by Writer, round 2.*Second draft/);
    await expectAccessible(page);
    await button(page, "by Risks").click();
    await expect(messagesOf(page, "Risks")).toBeInViewport();
    await expect(page.getByRole("figure", { name: /^Attempt 1 failed/ })).toContainText("Overloaded");
  });

  await test.step("the waterfall is walked by keyboard", async () => {
    await tab(page, "Timeline").click();
    await expect(figures(page, "Time by kind")).toHaveText([/^Model \d/, /^Retry \d/]);
    await expectAccessible(page);
    await page.keyboard.press("Tab");
    await page.keyboard.press("Tab");
    await expect(page.locator(":focus")).toHaveAccessibleName(/^Risks: Done, .*Model .*Retry /);
    await page.keyboard.press("End");
    await page.keyboard.press("Enter");
    await expect(page.getByRole("heading", { name: "Critic" })).toBeFocused();
    await expect(block(page, "Reply")).toContainText("Approved");
  });

  await messagesOf(page, "Market").getByText("Demand is up.").click();
  await expect(node(page, "Market")).toHaveAttribute("aria-pressed", "true");
});

test("each turn is drawn as it ran, and a phone has the flow in a sheet", async ({ page, api }) => {
  const billing = agent("Billing", ["Refunded."], { outputKey: "refund" });
  await startDemo(page, api, agent("Desk", [handOffTo("billing")], {}, billing, agent("Sales", ["Buy."])));
  const first = { Desk: "Done, handed off to Billing", Billing: "Done", Sales: "Skipped" };
  await expectNodes(page, first);

  await saveDemo(api, agent("Desk", [{ status: 401, message: "Bad key" }], {}, agent("Legal", ["No."])));
  await say(page, "And now?");
  await expectNodes(page, { Desk: "Failed", Legal: "Skipped" });
  await expect(node(page, "Billing")).toBeHidden();
  await tab(page, "State").click();
  await button(page, "by Billing, turn 1").click();
  await expectNodes(page, first);
  await node(page, "Sales").click();
  await expect(page.getByText("This node did not run in this turn.")).toBeVisible();

  await button(page, "Flow and details").click();
  await page.reload();
  await expect(page.getByRole("navigation", { name: "Past chats" })).toBeVisible();
  await expect(flow(page)).toBeHidden();

  await page.setViewportSize({ width: 375, height: 667 });
  await button(page, "Inspect Desk").first().click();
  await expect(block(page, "Arguments of transfer_to_agent")).toContainText("billing");
  await expectAccessible(page);
  await node(page, "Billing").click();
  await button(page, "Show in the chat").click();
  await expect(page.getByRole("dialog")).toBeHidden();
  await expect(messagesOf(page, "Billing")).toBeInViewport();
});

test("only the final answer is remembered, and hides no approval or failure", async ({ page, api }) => {
  const callClock = { toolCalls: [{ name: "current_time" }] };
  const clerk = agent("Clerk", []);
  await saveDemo(
    api,
    sequential("Brief", agent("Scout", ["Found it."]), clerk, agent("Editor", ["All done."])),
  );
  await api.save("Tool", "clock", { type: "built-in", runtimeName: "current_time", requireApproval: true });
  await api.saveScriptedAgent("clerk", [callClock, "It is noon.", { status: 401, message: "Bad key" }], {
    tools: ["clock"],
  });
  await page.goto("/chat/demo");
  await button(page, "View: Show all agents").click();
  await page.getByRole("menuitemradio", { name: "Only the final answer" }).click();

  await say(page, "Hello");
  await expectNodes(page, { Scout: "Done", Clerk: "Waiting" });
  await expect(messagesOf(page, "Scout")).toBeHidden();
  await button(page, "Approve").click();
  await expect(messagesOf(page, "Editor")).toContainText("All done.");
  await expect(figures(page, "Time by kind")).toHaveText([/^Model/, /^Tool/, /^Waiting/]);

  await page.reload();
  await say(page, "Again");
  await expect(messagesOf(page, "Clerk").last()).toContainText("Bad key");
  await expect(messagesOf(page, "Scout")).toBeHidden();
  await node(page, "Scout").click();
  await expect(messagesOf(page, "Scout")).toBeInViewport();
});

test("a long chat opens on its latest turns, and keeps its place as earlier ones load", async ({
  page,
  api,
}) => {
  await saveDemo(api, agent("Echo", [({ messages }) => `Reply to ${messages.at(-1).text}`]));
  const { sessionId } = await api.run("demo", "turn 1");
  for (let turn = 2; turn <= 23; turn++) await api.run("demo", `turn ${turn}`, sessionId);
  await page.goto(`/chat/demo?session=${sessionId}`);
  await expect(page.getByRole("heading", { name: "Turn 23 of 23" })).toBeVisible();
  await expect(messagesOf(page, "Echo")).toHaveCount(20);

  await button(page, "Show earlier turns").scrollIntoViewIfNeeded();
  const reading = page.getByText("Reply to turn 4", { exact: true });
  const before = await reading.boundingBox();
  await button(page, "Show earlier turns").click();
  await expect(messagesOf(page, "Echo")).toHaveCount(23);
  expect(Math.abs((await reading.boundingBox()).y - before.y)).toBeLessThan(2);

  await api.run("demo", "another tab", sessionId);
  await page.evaluate(() => window.dispatchEvent(new Event("focus")));
  await expect(messagesOf(page, "Echo").last()).toContainText("Reply to another tab");
});
