import { sessionsCsv } from "../sessions/csv";
import { exportSession } from "../sessions/export-session";
import { isPeriod, PERIODS } from "../sessions/overview";
import { AppError } from "../spec/app-error";
import { parseInput } from "../spec/parse-input";
import { readOverview } from "../store/overview";
import { countIdleSessions } from "../store/retention";
import { findLatestRun } from "../store/runs";
import { readFilterChoices, searchSessions } from "../store/search-sessions";
import { findSession, listSessions, removeSession, renameSession } from "../store/sessions";
import { readSetting, writeSetting } from "../store/settings";
import type { Database } from "../store/tables";
import { cutoffOf, type Housekeeping } from "./housekeeping";
import { renameSchema, retentionSchema } from "./requests";
import { readTurns } from "./session-turns";
import type { Sessions } from "./studio";

const CSV_PAGE_SIZE = 200;

function found<Found>(value: Found | undefined, sessionId: string): Found {
  if (!value) throw new AppError("not_found", `There is no session "${sessionId}".`);
  return value;
}

export function createSessions(db: Database, housekeeping: Housekeeping): Sessions {
  const find: Sessions["find"] = (sessionId) => readTurns(db, sessionId, {});
  const get: Sessions["get"] = async (sessionId) => found(await find(sessionId), sessionId);

  return {
    find,
    get,
    turns: (sessionId, range) => readTurns(db, sessionId, range),
    list: (filter) => listSessions(db, filter),
    search: (filter, page) => searchSessions(db, filter, page),
    filterChoices: () => readFilterChoices(db),
    exportList: (filter) =>
      sessionsCsv((cursor) => searchSessions(db, filter, { cursor, limit: CSV_PAGE_SIZE })),
    retention: async () => ({ days: (await readSetting(db, "retentionDays")) ?? null }),

    rename: (sessionId, change) =>
      db.transaction().execute(async (transaction) => {
        const title = parseInput(renameSchema, change).title.trim().replace(/\s+/g, " ");
        const session = found(await findSession(transaction, sessionId), sessionId);
        await renameSession(transaction, sessionId, title);
        return { ...session, title };
      }),

    remove: (sessionId) =>
      db.transaction().execute(async (transaction) => {
        const latest = found(await findLatestRun(transaction, sessionId), sessionId);
        if (!latest.run.terminal)
          throw new AppError(
            "session_busy",
            "This chat is still answering, or waits for you. Stop it first.",
          );
        await removeSession(transaction, sessionId);
      }),

    async exportOne(sessionId, format) {
      if (format !== "json" && format !== "markdown")
        throw new AppError("invalid", "format must be json or markdown.");
      return exportSession(await get(sessionId), format);
    },

    async overview(period) {
      if (!isPeriod(period))
        throw new AppError("invalid", `period must be one of ${Object.keys(PERIODS).join(", ")}.`);
      return readOverview(db, period, Date.now());
    },

    async setRetention(retention, { dryRun } = {}) {
      const { days } = parseInput(retentionSchema, retention);
      const expired = days === null ? 0 : await countIdleSessions(db, cutoffOf(days));
      if (!dryRun) {
        await writeSetting(db, "retentionDays", days);
        housekeeping.sweep();
      }
      return { days, expired };
    },
  };
}
