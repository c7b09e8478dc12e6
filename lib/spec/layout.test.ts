import fc from "fast-check";
import { expect, test } from "vitest";
import { childIds, forests, node, specOf } from "./edits/testing/specs";
import { CARD, freeSpot, isInside, tidyPositions } from "./layout";

function expectApart(points) {
  const overlap = (one, other) =>
    Math.abs(one.x - other.x) < CARD.width && Math.abs(one.y - other.y) < CARD.height;
  expect(points.filter((one, index) => points.slice(index + 1).some((other) => overlap(one, other)))).toEqual(
    [],
  );
}

test("a tidy flow has no overlap, and children below their parent from left to right in run order", () => {
  const property = fc.property(forests, (spec) => {
    const positions = tidyPositions(spec.flow);
    expect(positions.size).toBe(spec.flow.nodes.length);
    expectApart([...positions.values()]);
    for (const [id, parent] of positions) {
      const children = childIds(spec, id).map((child) => positions.get(child));
      expect(children).toEqual(children.toSorted((left, right) => left.x - right.x));
      expect(children.filter(({ y }) => y <= parent.y)).toEqual([]);
    }
  });
  fc.assert(property, { seed: 1 });
});

test("a row starts below the tallest card above it, even in a flow with a cycle", () => {
  const { flow } = specOf([node("a"), node("b")], "a>b", "b>a");
  const positions = tidyPositions(flow, new Map([["a", { width: 240, height: 400 }]]));
  expect(positions.get("b").y).toBeGreaterThan(400);
});

test("new cards fill the view without overlap, and then go below it", () => {
  const view = { x: -100, y: 50, width: 1080, height: 720 };
  const cards = [];
  for (let count = 0; count < 30; count++) cards.push({ ...freeSpot(view, cards), ...CARD });
  expectApart(cards);
  const corners = cards.map(({ x, y }) => ({ x: x + CARD.width, y: y + CARD.height }));
  expect(corners.slice(0, 7).filter((corner) => !isInside(corner, view))).toEqual([]);
});
