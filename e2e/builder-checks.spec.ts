import { expect, expectAccessible } from "./support";
import type { Api } from "./support/api";
import { node, REVIEW, test } from "./support/builder-test";

/** A planner, then two researchers at once, then the loop of `REVIEW`. */
async function saveReport(api: Api) {
  await api.saveAgent("planner", { outputKey: "plan" }, { title: "Planner" });
  await api.saveAgent(
    "researcher",
    { instruction: "Follow {paln}.", outputKey: "facts" },
    { title: "Researcher" },
  );
  await api.saveAgent("author", { outputKey: "draft" }, { title: "Author" });
  const nodes = [
    node("steps", "Steps", -280, -260, { type: "sequential" }),
    node("planner", "Planner", -700, 0, { ref: "planner" }),
    node("both", "Both", -420, 0, { type: "parallel" }),
    node("pros", "Pros", -560, 280, { ref: "researcher" }),
    node("cons", "Cons", -280, 280, { ref: "researcher" }),
    ...REVIEW.flow.nodes,
  ];
  const edges = [
    ...["planner", "both", "revise"].map((target) => ({ source: "steps", target })),
    ...["pros", "cons"].map((target) => ({ source: "both", target })),
    ...REVIEW.flow.edges,
  ];
  await api.savePlaybook("report", { flow: { nodes, edges } }, { title: "Report" });
}

test("hints lead to their nodes, and their repairs can be undone", async ({ page, api, builder }) => {
  const repair = (name: string) => builder.problems.getByRole("button", { name, exact: true }).first();
  const instruction = async () => (await api.get("Agent", "researcher")).spec.instruction;
  await saveReport(api);
  await builder.open("report");
  await expect(builder.status).toHaveText("Saved");
  await expect(builder.card("Pros").getByRole("img", { name: "Hint" })).toBeVisible();

  await builder.problems.getByRole("button", { name: '"Cons" reads {paln}' }).click();
  await expect(builder.field("Label")).toHaveValue("Cons");
  await expect(builder.inspector.getByRole("note")).toContainText(["{paln}", "both write {facts}"]);
  await expect(builder.field("Agent")).not.toHaveAttribute("aria-invalid");
  await expectAccessible(page);

  await repair("Rename its key to {facts_2}").click();
  await expect(builder.field("Output Key")).toHaveValue("facts_2");
  await builder.button("Undo").click();
  await expect(builder.status).toHaveText("Saved");

  await repair("Use {plan} in its instruction").click();
  await expect(builder.button("2 hints")).toBeVisible();
  expect(await instruction()).toBe("Follow {plan}.");
  await page.getByRole("region", { name: "Notifications" }).getByRole("button", { name: "Undo" }).click();
  await expect(builder.button("4 hints")).toBeVisible();
  expect(await instruction()).toBe("Follow {paln}.");

  await builder.button("4 hints").click();
  await expect(builder.problems.getByRole("listitem")).toHaveCount(0);
});

test("repairs lead from loose cards to a sound flow, worst first", async ({ page, api, builder }) => {
  const nodes = [...REVIEW.flow.nodes, node("spare", "Spare", 560, 0, { type: "parallel" })];
  await api.savePlaybook("review", { flow: { ...REVIEW.flow, nodes } });
  await builder.open("review");

  await builder.button("Set a condition").click();
  await expect(builder.field("Exit when")).toBeFocused();
  await page.keyboard.type("verdict = ok");
  await expect(builder.problems.getByRole("listitem")).toContainText(["lone", "2 roots", "nothing to run"]);
  for (const name of [
    "Change = to ==",
    "Put under a new Sequential",
    "Remove the node",
    "Let Judge write it",
  ]) {
    await builder.problems.getByRole("button", { name, exact: true }).click();
  }
  await expect(builder.problems).toHaveText("No problems found.");
  await expect(builder.card("Sequential")).toContainText("Root");
});

test("the most model calls follow every edit", async ({ page, builder }) => {
  await builder.open("review");
  await expect(builder.button("At most 10 model calls")).toBeVisible();
  await builder.select("Revise");
  await builder.field("Rounds").fill("3");
  await expect(builder.card("Revise")).toContainText("≤ 6 calls");
  await expect(builder.inspector).toContainText("At most 6 model calls each time it runs");

  await builder.field("Rounds").fill("0");
  await expect(builder.button("1 error, 1 hint")).toBeVisible();
  await expect(builder.card("Author")).toContainText("1 call");

  await builder.field("Rounds").fill("1000");
  await builder.show("JSON");
  await builder.button("At most 500 model calls (capped)").click();
  await expect(page.getByRole("dialog")).toContainText("That is the Model call limit");
  await expectAccessible(page);
});

test("a selected agent shows whom it sees", async ({ page, api, builder }) => {
  const group = (name: string) => builder.inspector.getByRole("list", { name }).getByRole("listitem");
  await saveReport(api);
  await builder.open("report");

  await builder.select("Pros");
  await expect(group("Always")).toHaveText(["Planner {plan}"]);
  await expect(group("Hidden: in a parallel branch")).toHaveText(["Cons {facts}"]);
  await expect(
    builder.card("Planner").getByRole("img", { name: "Seen by the selected agent" }),
  ).toBeVisible();
  await expect(builder.card("Cons").getByRole("img", { name: "Hidden from" })).toBeVisible();

  await builder.inspector.getByRole("button", { name: "Author {draft}" }).click();
  await expect(group("From an earlier round")).toHaveText(["Judge"]);
  await expectAccessible(page);
});

test("an instruction and a condition complete their keys, and the agent takes a tool and a skill", async ({
  page,
  api,
  builder,
}) => {
  const suggestions = page.getByRole("listbox", { name: "Suggestions" }).getByRole("option");
  const instruction = page.getByRole("textbox", { name: "Instruction" });
  await api.save("Skill", "house-style", { manifest: "Write short sentences." });
  await saveReport(api);
  await builder.open("report");

  await builder.select("Author");
  await builder.button("Edit agent").click();
  await instruction.pressSequentially("Improve {");
  await expect(suggestions).toHaveText([
    "{plan} from Planner",
    "{facts} from Pros, Cons",
    "{draft?} from Author, may be unset",
  ]);
  await expectAccessible(page);
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("Enter");
  await page.keyboard.type(" with {f");
  await suggestions.click();
  await page.keyboard.type(" as {");
  await page.keyboard.press("Escape");
  await expect(suggestions).toHaveCount(0);
  await expect(instruction).toHaveValue("Improve {draft?} with {facts} as {");
  await builder.button("Tools").click();
  await page.getByRole("option", { name: "Calculator" }).click();
  await page.keyboard.press("Escape");
  await builder.button("Skills").click();
  await page.keyboard.type("house");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Escape");
  await builder.button("Save agent").click();
  await expect(builder.card("Author")).toContainText("≤ 10 calls");
  expect((await api.get("Agent", "author")).spec).toMatchObject({
    tools: ["calculator"],
    skills: ["house-style"],
  });

  await builder.select("Revise");
  await builder.field("Exit when").click();
  await expect(suggestions).toHaveText(["draft from Author"]);
  await page.keyboard.press("Enter");
  await expect(suggestions).toHaveCount(10);
  await expectAccessible(page);
  await page.keyboard.type("con");
  await page.keyboard.press("Enter");
  await page.keyboard.type("done");
  await expect(builder.field("Exit when")).toHaveValue("draft contains done");
});

test("a prompt made in another tab is on offer, and the draft is kept", async ({ page, api, builder }) => {
  await builder.open();
  await page.getByLabel("Title").fill("Not saved yet");
  await builder.goTo("Playbook Resources");
  const opening = page.context().waitForEvent("page");
  await page.getByRole("link", { name: "New prompt" }).click();
  await expect(await opening).toHaveURL(/\/catalog\/prompts\/new$/);
  await (await opening).close();
  await api.save("Prompt", "greet", { prompt: "Hello" }, { title: "Greet" });

  // A headless browser never takes the focus from a tab, and so never gives it back.
  await page.evaluate(() => window.dispatchEvent(new Event("focus")));
  await expectAccessible(page);
  await builder.button("Prompts").click();
  await expect(page.getByRole("option", { name: "Greet" })).toBeVisible();
  await expect(page.getByRole("heading", { name: "Not saved yet" })).toBeVisible();
});
