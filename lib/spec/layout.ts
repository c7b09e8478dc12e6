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

/** A controller's card lists this many children, and scrolls to the rest. */
export const ROWS_SHOWN = 12;
export const ROW_GAP = 72;

const LIST_ROW = 28;
const COLUMN_GAP = 24;
const SEARCH_STEP = 24;
/** In a view that is zoomed far out, the search takes longer steps rather than more. */
const MOST_SEARCH_STEPS = 60;
/** How many steps sideways a new card takes rather than one step down. */
const ROW_WEIGHT = 4;

/** About the size that a card will have, for when it cannot be measured. */
export function likelySizeOf(tree: FlowTree, id: string): Size {
  const type = tree.node(id)?.type;
  if (type === "agent") return CARD;
  // A loop also shows its rounds and its exit condition.
  const facts = type === "loop" ? LIST_ROW : 0;
  const rows = Math.min(Math.max(tree.childrenOf(id).length, 1), ROWS_SHOWN);
  return { width: CARD.width, height: CARD.height + facts + rows * LIST_ROW };
}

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
    bottom += Math.max(...level.map(({ id }) => (sizes?.get(id) ?? likelySizeOf(tree, id)).height)) + ROW_GAP;
    rowTops.push(bottom);
  }

  const positions = new Map<string, Point>();
  for (const { data, x, depth } of placed.descendants()) {
    if (data) positions.set(data.id, { x, y: rowTops[depth - 1] ?? 0 });
  }
  return positions;
}

/** Where something new covers no card: in the view if it has room, or else below all cards. */
export function freeSpot(view: Box, cards: readonly Box[], size: Size = CARD): Point {
  const wanted = { x: view.x + (view.width - size.width) / 2, y: view.y + 2 * SEARCH_STEP };
  const nearby = cards.filter((card) => areClose(card, view));
  // The first card is most likely the root, so the rest fill the rows under it and leave its own row for last.
  const isInTopRow = (y: number) => y <= wanted.y + CARD.height + ROW_GAP && nearby.length > 0;
  const distance = ({ x, y }: Point) =>
    Math.abs(x - wanted.x) + ROW_WEIGHT * (isInTopRow(y) ? view.height : y - wanted.y);
  const spot = spotsIn(view, wanted, size)
    .sort((left, right) => distance(left) - distance(right))
    .find((point) => !nearby.some((card) => areClose(card, { ...point, ...size })));
  return (
    spot ?? { x: wanted.x, y: Math.max(wanted.y, ...cards.map(({ y, height }) => y + height + ROW_GAP)) }
  );
}

function spotsIn(view: Box, from: Point, size: Size): Point[] {
  const step = Math.max(SEARCH_STEP, view.width / MOST_SEARCH_STEPS);
  const columnsEachSide = Math.floor((from.x - view.x) / step) - 1;
  const spots: Point[] = [];
  for (let y = from.y; y + size.height + step <= view.y + view.height; y += step) {
    for (let column = -columnsEachSide; column <= columnsEachSide; column++) {
      spots.push({ x: from.x + column * step, y });
    }
  }
  return spots;
}

/** The nearest place at or to the right of `wanted` where it covers no card. */
export function freeSpotBeside(wanted: Box, cards: readonly Box[]): Point {
  let { x } = wanted;
  for (const card of cards.toSorted((left, right) => left.x - right.x)) {
    if (areClose(card, { ...wanted, x }, COLUMN_GAP)) x = card.x + card.width + COLUMN_GAP;
  }
  return { x, y: wanted.y };
}

function areClose(one: Box, other: Box, rowGap = ROW_GAP): boolean {
  return (
    one.x < other.x + other.width + COLUMN_GAP &&
    other.x < one.x + one.width + COLUMN_GAP &&
    one.y < other.y + other.height + rowGap &&
    other.y < one.y + one.height + rowGap
  );
}

export const isInside = ({ x, y }: Point, box: Box) =>
  x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height;

export const middleOf = ({ x, y, width, height }: Box): Point => ({ x: x + width / 2, y: y + height / 2 });

/** The smallest box around one or more boxes. */
export function boundsOf(boxes: readonly Box[]): Box {
  const x = Math.min(...boxes.map((box) => box.x));
  const y = Math.min(...boxes.map((box) => box.y));
  const right = Math.max(...boxes.map((box) => box.x + box.width));
  const bottom = Math.max(...boxes.map((box) => box.y + box.height));
  return { x, y, width: right - x, height: bottom - y };
}

/** The view, moved and widened no more than it takes to show the box with a margin. */
export function viewShowing(view: Box, box: Box): Box {
  const margin = 2 * COLUMN_GAP;
  const growth = Math.max(1, (box.width + 2 * margin) / view.width, (box.height + 2 * margin) / view.height);
  const width = view.width * growth;
  const height = view.height * growth;
  return {
    x: Math.min(Math.max(view.x, box.x + box.width + margin - width), box.x - margin),
    y: Math.min(Math.max(view.y, box.y + box.height + margin - height), box.y - margin),
    width,
    height,
  };
}
