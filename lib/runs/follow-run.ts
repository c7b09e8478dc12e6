import { readJournal } from "../store/journal";
import { findRun } from "../store/runs";
import type { Database } from "../store/tables";
import { DeltaTracker } from "./delta-tracker";
import type { RunEvent } from "./events";
import type { LiveRuns } from "./live-runs";
import { projectEvent } from "./project-event";
import type { Run } from "./run";

export interface RunSource {
  db: Database;
  live: LiveRuns;
}

/** A run's events after the one numbered `after`, until it ends or the signal fires. */
export async function* followRun(
  source: RunSource,
  runId: string,
  { after, signal }: { after: number; signal: AbortSignal },
): AsyncGenerator<RunEvent> {
  const watch = source.live.watch(runId, signal);
  const deltas = new DeltaTracker(after > 0);
  let cursor = after;
  try {
    for (let isLive = false; !signal.aborted; isLive = true) {
      const { records, drafts, hasEnded } = await readNews(source, runId, cursor);
      for (const record of records) {
        cursor = record.seq;
        const event = projectEvent(record);
        if (event) yield* [...deltas.before(event, isLive), event];
      }
      if (hasEnded) return;
      for (const draft of drafts) yield* deltas.catchUp(draft);
      await watch.next();
    }
  } finally {
    watch.stop();
  }
}

async function readNews({ db, live }: RunSource, runId: string, cursor: number) {
  const here = live.get(runId);
  if (here) {
    // Taken in one go, so that no draft is ahead of the records.
    const hasEnded = here.records.at(-1)?.entry.type === "run.ended";
    return { records: here.records.slice(cursor), drafts: [...here.drafts.values()], hasEnded };
  }
  const wasOver = (await findRun(db, runId))?.terminal ?? true;
  const records = await readJournal(db, runId, cursor);
  const last = records.at(-1);
  return { records, drafts: [], hasEnded: last ? last.entry.type === "run.ended" : wasOver };
}

/** Settles once the run is terminal (or as `until` says) or gone, the time is up, or the signal fires. */
export async function waitForRun(
  { db, live }: RunSource,
  runId: string,
  milliseconds: number,
  { signal, until = (run) => run.terminal }: { signal?: AbortSignal; until?(run: Run): boolean } = {},
): Promise<Run | undefined> {
  const patience = new AbortController();
  const giveUp = () => patience.abort();
  const timer = setTimeout(giveUp, signal?.aborted ? 0 : milliseconds);
  signal?.addEventListener("abort", giveUp);
  const watch = live.watch(runId, patience.signal);
  try {
    for (;;) {
      const isLastLook = patience.signal.aborted;
      // While it runs here it has not ended, and every delta would otherwise cost a query.
      if (isLastLook || !live.get(runId)) {
        const run = await findRun(db, runId);
        if (isLastLook || !run || until(run)) return run;
      }
      await watch.next();
    }
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", giveUp);
    watch.stop();
  }
}
