import { expect } from "./support";
import { node, REVIEW, test } from "./support/builder-test";

test("invalid JSON destroys neither the graph nor the text", async ({ api, builder }) => {
  await builder.open("review");
  await builder.show("JSON");
  await builder.replaceJson('{\n"flow": {}\n"half": "typed"}');
  await expect(builder.problems).toHaveText(/A comma is missing.*Line 3/);

  await builder.show("Builder");
  await builder.select("Revise");
  await builder.field("Rounds").fill("2");
  await builder.goTo("Playbook Resources");
  await expect(builder.page.getByText("The playbook has changed since you typed it")).toBeVisible();
  await builder.button("Save").click();
  await expect(builder.alert).toContainText("Correct it, or discard it");
  await expect(builder.json).toContainText('"half": "typed"');

  await builder.button("Discard typed JSON").click();
  await builder.save();
  const { spec } = await api.get("Playbook", "review");
  expect(spec.flow.nodes).toEqual(REVIEW.flow.nodes.with(0, { ...REVIEW.flow.nodes[0], maxIterations: 2 }));
});

test("a flow with errors is listed by line, drawn, and not saved", async ({ builder }) => {
  const nodes = [...REVIEW.flow.nodes, node("judge", "Twin", 560, 280, {})];
  const edges = [
    ...REVIEW.flow.edges,
    { source: "author", target: "revise" },
    { source: "judge", target: "ghost" },
  ];
  const text = JSON.stringify({ flow: { nodes, edges } }, null, 2);
  const twinLine = text.split("\n").findLastIndex((line) => line.includes('"id": "judge"')) + 1;
  await builder.open("review");
  await builder.show("JSON");
  await builder.replaceJson(text);
  await expect(builder.problems.getByRole("listitem")).toContainText([
    `Line ${twinLine}`,
    "makes a cycle",
    '"ghost"',
  ]);

  await builder.show("Builder");
  await builder.button("Tidy").click();
  await expect(builder.canvas.getByText("not allowed")).toBeVisible();
  await builder.button("Save").click();
  await expect(builder.alert).toContainText('Two nodes have the id "judge"');
  await expect(builder.json).toBeVisible();
});
