import { readJournal } from "../store/journal";
import { findEarlierWriter } from "../store/key-writers";
import type { Database } from "../store/tables";
import { keyWritesOf } from "../trace/key-writes";
import type { KeyWrite, RunTrace } from "../trace/run-trace";
import { traceSteps } from "../trace/trace-steps";
import type { Run } from "./run";

async function earlierWrite(
  db: Database,
  sessionId: string,
  before: number,
  key: string,
): Promise<KeyWrite[]> {
  const run = await findEarlierWriter(db, sessionId, before, key);
  if (!run) return [];
  const entries = (await readJournal(db, run.runId)).map(({ entry }) => entry);
  return keyWritesOf(run, entries).get(key)?.slice(-1) ?? earlierWrite(db, sessionId, run.turn, key);
}

export async function readTrace(db: Database, run: Run): Promise<RunTrace> {
  const records = await readJournal(db, run.runId);
  const writes = keyWritesOf(
    run,
    records.map(({ entry }) => entry),
  );
  for (const key of Object.keys(run.state)) {
    if (!writes.has(key)) writes.set(key, await earlierWrite(db, run.sessionId, run.turn, key));
  }
  return {
    ...traceSteps(records, Date.now()),
    keys: [...writes].map(([key, all]) => ({ key, writes: all })),
  };
}
