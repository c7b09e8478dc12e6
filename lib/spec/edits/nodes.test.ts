import { expect, test } from "vitest";
import { changeNodeId, freeNodeId, moveNodes, refuseNode, removeNodes, updateNode } from "./nodes";
import { childIds, node, specOf } from "./testing/specs";

test("an id comes from the label, or else the type, and avoids ids that nodes and edges use", () => {
  const spec = specOf([node("fact-checker")], "fact-checker>fact-checker-2");
  expect(freeNodeId(spec, { type: "agent", label: "Fact Checker" })).toBe("fact-checker-3");
  expect(freeNodeId(spec, { type: "loop", label: "循环" })).toBe("loop");
});

test("an update keeps unknown fields and the order of keys, and removes what is undefined", () => {
  const text = (fields) =>
    `{"z":1,"flow":{"x":2,"nodes":[{"mine":[3],${fields},"id":"a","type":"agent","position":{"z":4,"y":0,"x":0}}]},"a":5}`;
  const spec = JSON.parse(text('"label":"A","model":"m"'));
  const updated = updateNode(spec, "a", { label: "B", model: undefined });
  expect(JSON.stringify(updated)).toBe(text('"label":"B"'));
  expect(JSON.stringify(moveNodes(updated, new Map([["a", { x: 1.4, y: 2 }]])))).toContain(
    '{"z":4,"y":2,"x":1}',
  );
});

test("an edit that changes nothing gives the same spec", () => {
  const spec = specOf([node("a")]);
  expect(updateNode(spec, "a", { label: "a", model: undefined })).toBe(spec);
  expect(moveNodes(spec, new Map([["a", { x: 0, y: 0 }]]))).toBe(spec);
  expect(removeNodes(spec, ["b"])).toBe(spec);
});

test("edges follow a changed id, in their order", () => {
  const spec = changeNodeId(specOf([node("p"), node("a"), node("b")], "p>a", "p>b"), "a", "z");
  expect(childIds(spec, "p")).toEqual(["z", "b"]);
});

test("a removed node takes its edges along, unless a twin still has its id", () => {
  expect(removeNodes(specOf([node("p"), node("a")], "p>a"), ["a"])).toEqual(specOf([node("p")]));
  const twins = specOf([node("p"), node("a"), node("a", "loop")], "p>a");
  expect(removeNodes(twins, ["a"])).toEqual(specOf([node("p"), node("a", "loop")], "p>a"));
});

test("the Built-in Agent neither joins nor takes company", () => {
  const builtin = node("builtin", "agent", { ref: "builtin:agent" });
  expect(refuseNode({}, builtin)).toBeUndefined();
  expect(refuseNode(specOf([node("a")]), builtin)).toContain("answers alone");
  expect(refuseNode(specOf([builtin]), node("a"))).toContain("answers alone");
});
