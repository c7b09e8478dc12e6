import { describe, expect, it } from "vitest";
import { readPlan } from "./plan";

const step = (more = {}) => ({ task: "Do it", assignee: "writer", ...more });

describe("reading a plan", () => {
  it("takes positions as strings or numbers, later ones too, and one value for a list", () => {
    const written = [
      step({ depends_on: ["2", 2], inputs: "notes", modes: "Visual Spatial" }),
      step({ assignee: " Critic", depends_on: null }),
    ];

    expect(readPlan({ assignments: JSON.stringify(written) }, {}).plan.assignments).toEqual([
      step({ depends_on: [2], inputs: ["notes"], modes: ["visual-spatial"] }),
      step({ assignee: "critic", depends_on: [] }),
    ]);
  });

  it("leaves a fan-out's dependencies out, with a note", () => {
    expect(readPlan([step(), step({ depends_on: [1] })], { mode: "fanout" }).plan).toEqual({
      assignments: [step({ depends_on: [] }), step({ depends_on: [] })],
      notes: [expect.stringMatching(/^Assignment 2 .* a fan-out has none/)],
    });
  });

  it.each([
    ["words", {}, "no list of assignments"],
    [[], {}, "empty"],
    [[step(), step()], { maxOps: 1 }, "the ceiling is 1"],
    [Array(201).fill(step()), {}, "the ceiling is 200"],
    [[null], {}, "Assignment 1 has no task"],
    [[step({ assignee: "constructor" })], {}, 'unknown assignee "constructor"'],
    [[step()], { roles: ["critic"] }, "Use one of: critic."],
    [[step({ depends_on: [0] })], {}, 'unknown position "0"'],
    [[step(), step({ depends_on: [1.5] })], {}, 'unknown position "1.5"'],
    [[step({ depends_on: [2] }), step({ depends_on: [3] }), step({ depends_on: [2] })], {}, "2 → 3 → 2"],
  ])("refuses case %#", (value, planner, reason) => {
    expect(readPlan(value, planner).problems.join(" ")).toContain(reason);
  });
});
