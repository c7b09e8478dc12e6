import { type Caller, maySee } from "../access/caller";
import { projectEvent } from "../run-state/project-event";
import type { Turn, TurnRange } from "../sessions/session";
import { readJournal } from "../store/journal";
import { listRunsOfSession } from "../store/read-runs";
import { findSession } from "../store/sessions";
import type { Database } from "../store/tables";
import { inSnapshot } from "../store/transactions";

/** One snapshot, so that each run agrees with its events. */
export function readTurns(db: Database, caller: Caller, sessionId: string, range: TurnRange) {
  return inSnapshot(db, async (transaction) => {
    const session = await findSession(transaction, sessionId);
    if (!session || !maySee(caller, session.user)) return undefined;
    const turns: Turn[] = [];
    for (const run of await listRunsOfSession(transaction, sessionId, range)) {
      const records = await readJournal(transaction, run.runId);
      turns.push({ run, events: records.flatMap((record) => projectEvent(record) ?? []) });
    }
    return { ...session, turns };
  });
}
