import { entriesOf } from "../engine/entry";
import type { Run } from "../run-state/run";
import type { KeyWrite, RunTrace } from "../run-state/run-trace";
import { readEntries, readJournal } from "../store/journal";
import { findEarlierWriter } from "../store/key-writers";
import type { Database } from "../store/tables";
import { keyWritesOf } from "./key-writes";
import { traceSteps } from "./trace-steps";

async function earlierWrite(
  db: Database,
  sessionId: string,
  before: number,
  key: string,
): Promise<KeyWrite[]> {
  const run = await findEarlierWriter(db, sessionId, before, key);
  if (!run) return [];
  const entries = await readEntries(db, run.runId);
  return keyWritesOf(run, entries).get(key)?.slice(-1) ?? earlierWrite(db, sessionId, run.turn, key);
}

export async function readTrace(db: Database, run: Run): Promise<RunTrace> {
  const records = await readJournal(db, run.runId);
  const writes = keyWritesOf(run, entriesOf(records));
  for (const key of Object.keys(run.state)) {
    if (!writes.has(key)) writes.set(key, await earlierWrite(db, run.sessionId, run.turn, key));
  }
  return {
    ...traceSteps(records, Date.now()),
    keys: [...writes].map(([key, all]) => ({ key, writes: all })),
  };
}
