import { projectEvent } from "../runs/project-event";
import { AppError } from "../spec/app-error";
import { readJournal } from "../store/journal";
import { findLatestRun, listRunsOfSession } from "../store/runs";
import { findSession, listSessions, removeSession } from "../store/sessions";
import type { Database } from "../store/tables";
import { readTurns } from "./session-turns";
import type { Sessions, Turn } from "./studio";

export function createSessions(db: Database): Sessions {
  return {
    list: (filter) => listSessions(db, filter),

    // One transaction, so that each run agrees with its events.
    find: (sessionId) =>
      db.transaction().execute(async (transaction) => {
        const session = await findSession(transaction, sessionId);
        if (!session) return undefined;
        const turns: Turn[] = [];
        for (const run of await listRunsOfSession(transaction, sessionId)) {
          const records = await readJournal(transaction, run.runId);
          turns.push({ run, events: records.flatMap((record) => projectEvent(record) ?? []) });
        }
        return { ...session, turns };
      }),

    turns: (sessionId, range) => readTurns(db, sessionId, range),

    remove: (sessionId) =>
      db.transaction().execute(async (transaction) => {
        const latest = await findLatestRun(transaction, sessionId);
        if (!latest) throw new AppError("not_found", `There is no session "${sessionId}".`);
        if (!latest.run.terminal)
          throw new AppError("session_busy", "This chat is still answering. Stop it first.");
        await removeSession(transaction, sessionId);
      }),
  };
}
