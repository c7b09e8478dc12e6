import { expect, gate, test } from "./support";
import { BuilderPage } from "./support/builder-page";

const CARDS = [
  { entry: "Sequential", at: { x: 600, y: 190 } },
  { entry: "Parallel", at: { x: 400, y: 330 } },
  { entry: "Loop", at: { x: 800, y: 330 } },
  { entry: "Optimist", at: { x: 300, y: 500 } },
  { entry: "Sceptic", at: { x: 500, y: 500 } },
  { entry: "Author", at: { x: 700, y: 500 } },
  { entry: "Judge", at: { x: 900, y: 500 } },
];

// Two of the three controllers get their children in the wrong order, to be put right on the card.
const WIRES = [
  ["Sequential", "Loop"],
  ["Sequential", "Parallel"],
  ["Parallel", "Optimist"],
  ["Parallel", "Sceptic"],
  ["Loop", "Judge"],
  ["Loop", "Author"],
] as const;

test("draws a playbook, edits it as JSON, saves, reopens, chats and reloads mid-stream", async ({
  page,
  api,
  model,
}) => {
  test.slow();
  const held = gate();
  await api.saveScriptedAgent("optimist", ["It will work."], {}, { title: "Optimist" });
  await api.saveScriptedAgent("sceptic", ["It may not."], {}, { title: "Sceptic" });
  await api.saveScriptedAgent(
    "author",
    [{ text: ["On balance, ", held, "try it."] }],
    {},
    { title: "Author" },
  );
  await api.saveScriptedAgent("judge", ["approved"], {}, { title: "Judge" });
  const builder = new BuilderPage(page);

  await test.step("draw the flow", async () => {
    await builder.open();
    await page.getByLabel("Title").fill("Weigh an idea");
    await builder.goTo("Agentic Flow Builder");
    for (const { entry, at } of CARDS) await builder.drop(entry, at);
    await expect(builder.problems).toContainText("7 roots");
    for (const [parent, child] of WIRES) await builder.wire(parent, child);
    await expect(builder.problems).toHaveText(/^1 hint"Loop" has no exit condition/);
    await expect(builder.canvas.getByText("Root", { exact: true })).toHaveCount(1);
    await expect(builder.card("Sequential")).toContainText("Root");
  });

  await test.step("reorder children and configure nodes", async () => {
    const steps = builder.childrenOf("Sequential");
    await builder.drag(steps.getByText("Loop"), steps.getByText("Parallel"));
    await expect(steps).toHaveText(["1Parallel", "2Loop"]);
    await builder.button("Move Author earlier").click();
    await expect(builder.childrenOf("Loop")).toHaveText(["1Author", "2Judge"]);

    await builder.select("Judge");
    await builder.field("Output Key").fill("verdict");
    await builder.select("Loop");
    await builder.field("Rounds").fill("3");
    await builder.field("Exit when").fill("verdict == perfect");
    await builder.button("Tidy").click();
  });

  await test.step("edit it as JSON", async () => {
    await builder.show("JSON");
    await builder.json.press("ControlOrMeta+Home");
    await builder.json.press("ArrowRight");
    await page.keyboard.insertText('"owner": "editorial",');
    await builder.json.press("ControlOrMeta+f");
    await page.getByRole("textbox", { name: "Find" }).pressSequentially("perfect");
    await page.keyboard.press("Enter");
    await page.keyboard.press("Escape");
    await page.keyboard.type("approved");
    await builder.show("Builder");
    await expect(builder.card("Loop")).toContainText("verdict == approved");
  });

  await test.step("save and reopen", async () => {
    await builder.save();
    await expect(page).toHaveURL("/playbooks/weigh-an-idea/edit");
    await expect(builder.field("Rounds")).toHaveValue("3");
    const { spec } = await api.get("Playbook", "weigh-an-idea");
    expect(spec.owner).toBe("editorial");
    expect(spec.flow.edges.map(({ target }) => target).join(" ")).toBe(
      "parallel loop optimist sceptic author judge",
    );

    await page.reload();
    await expect(builder.childrenOf("Loop")).toHaveText(["1Author", "2Judge"]);
    for (const { entry } of CARDS) await expect(builder.card(entry)).toBeInViewport({ ratio: 0.99 });
  });

  await test.step("chat, and reload mid-stream", async () => {
    await builder.button("Save and chat").click();
    await page.getByRole("textbox", { name: "Message" }).fill("A four-day week?");
    await page.keyboard.press("Enter");
    const conversation = page.getByLabel("Conversation");
    await expect(conversation).toContainText("On balance,");
    await expect(page).toHaveURL(/\/chat\/weigh-an-idea\?session=/);

    await page.reload();
    await expect(conversation).toContainText(/It will work\..*It may not\..*On balance,/);
    await expect(conversation).not.toContainText("try it.");
    held.release();
    await expect(conversation).toContainText("On balance, try it.");
    await expect(conversation.getByText("approved", { exact: true })).toBeVisible();
    expect(model.requests("author")).toHaveLength(1);
  });
});
