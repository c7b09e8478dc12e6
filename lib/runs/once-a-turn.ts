import { setImmediate as nextTurn } from "node:timers/promises";

/** All who ask in one turn of the event loop share one run of `work`, which begins after they have asked. */
export function onceATurn(work: () => Promise<void>): () => Promise<void> {
  let waiting: Promise<void> | undefined;
  return () => {
    waiting ??= nextTurn().then(() => {
      waiting = undefined;
      return work();
    });
    return waiting;
  };
}
