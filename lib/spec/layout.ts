import { hierarchy, tree as treeLayout } from "d3-hierarchy";
import { FlowTree } from "./flow-tree";
import type { Flow, FlowNode } from "./playbook";

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export type Box = Point & Size;

/** A card's width, and its height until it has been measured. */
export const CARD: Size = { width: 240, height: 96 };

const COLUMN_GAP = 24;
const ROW_GAP = 72;
const SEARCH_STEP = 24;
/** How many steps sideways a new card takes rather than one step down. */
const ROW_WEIGHT = 4;

/** Top-down positions, with children from left to right in run order and several roots side by side. */
export function tidyPositions(flow: Flow, sizes?: ReadonlyMap<string, Size>): Map<string, Point> {
  const tree = new FlowTree(flow);
  // An unseen node above the roots makes the forest one tree.
  const top = hierarchy<FlowNode | undefined>(undefined, (node) =>
    node ? tree.childrenOf(node.id) : tree.roots,
  );
  const placed = treeLayout<FlowNode | undefined>()
    .nodeSize([CARD.width + COLUMN_GAP, 1])
    .separation(() => 1)(top);

  const rowTops = [0];
  let bottom = 0;
  for (const level of tree.levels()) {
    bottom += Math.max(...level.map(({ id }) => (sizes?.get(id) ?? CARD).height)) + ROW_GAP;
    rowTops.push(bottom);
  }

  const positions = new Map<string, Point>();
  for (const { data, x, depth } of placed.descendants()) {
    if (data) positions.set(data.id, { x, y: rowTops[depth - 1] ?? 0 });
  }
  return positions;
}

/** Where a new card covers no other: in the view if it has room, or else below all cards. */
export function freeSpot(view: Box, cards: readonly Box[]): Point {
  const wanted = { x: view.x + (view.width - CARD.width) / 2, y: view.y + 2 * SEARCH_STEP };
  const nearby = cards.filter((card) => areClose(card, view));
  // The first card is most likely the root, so the rest fill the rows under it and leave its own row for last.
  const isInTopRow = (y: number) => y <= wanted.y + CARD.height + ROW_GAP && nearby.length > 0;
  const distance = ({ x, y }: Point) =>
    Math.abs(x - wanted.x) + ROW_WEIGHT * (isInTopRow(y) ? view.height : y - wanted.y);
  const spot = spotsIn(view, wanted)
    .sort((left, right) => distance(left) - distance(right))
    .find((point) => !nearby.some((card) => areClose(card, { ...point, ...CARD })));
  return (
    spot ?? { x: wanted.x, y: Math.max(wanted.y, ...cards.map(({ y, height }) => y + height + ROW_GAP)) }
  );
}

function spotsIn(view: Box, from: Point): Point[] {
  const columnsEachSide = Math.floor((from.x - view.x) / SEARCH_STEP) - 1;
  const spots: Point[] = [];
  for (let y = from.y; y + CARD.height + SEARCH_STEP <= view.y + view.height; y += SEARCH_STEP) {
    for (let column = -columnsEachSide; column <= columnsEachSide; column++) {
      spots.push({ x: from.x + column * SEARCH_STEP, y });
    }
  }
  return spots;
}

function areClose(one: Box, other: Box): boolean {
  return (
    one.x < other.x + other.width + COLUMN_GAP &&
    other.x < one.x + one.width + COLUMN_GAP &&
    one.y < other.y + other.height + ROW_GAP &&
    other.y < one.y + one.height + ROW_GAP
  );
}

export const isInside = ({ x, y }: Point, box: Box) =>
  x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height;
