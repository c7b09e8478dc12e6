interface Move<Item> {
  item: Item;
  side: "before" | "after";
  /** An item that stayed where it was, and that `item` has passed. */
  anchor: Item;
}

/** The fewest moves that turn one order into the other. Items that only one list has are left out. */
export function fewestMoves<Item>(before: readonly Item[], after: readonly Item[]): Move<Item>[] {
  const oldPlaces = new Map(before.map((item, place) => [item, place]));
  const placeOf = (item: Item) => oldPlaces.get(item) ?? 0;
  const kept = after.filter((item) => oldPlaces.has(item));
  const stayed = longestRisingRun(kept, placeOf);
  let passed = 0;
  return kept.flatMap((item): Move<Item>[] => {
    const [previous, next] = [stayed[passed - 1], stayed[passed]];
    if (item === next) passed++;
    else if (next !== undefined && placeOf(next) < placeOf(item))
      return [{ item, side: "before", anchor: next }];
    else if (previous !== undefined) return [{ item, side: "after", anchor: previous }];
    return [];
  });
}

interface Run<Item> {
  last: Item;
  rest: Run<Item> | undefined;
}

function longestRisingRun<Item>(items: readonly Item[], rankOf: (item: Item) => number): Item[] {
  // For each length, the run of that length that ends lowest.
  const best: Run<Item>[] = [];
  for (const item of items) {
    const extended = best.findLastIndex(({ last }) => rankOf(last) < rankOf(item));
    best[extended + 1] = { last: item, rest: best[extended] };
  }
  const longest: Item[] = [];
  for (let run = best.at(-1); run; run = run.rest) longest.push(run.last);
  return longest.reverse();
}
