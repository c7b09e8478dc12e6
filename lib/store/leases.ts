import { sql } from "kysely";
import type { UserMessage } from "../engine/conversation";
import type { RunStatus } from "../runs/run";
import { CONTROL_COLUMNS, type Controls, controlsOf } from "./controls";
import type { Database } from "./tables";

// One process at a time carries a run out. It holds a lease, which it renews; once the lease lapses
// another may claim the run. Each claim raises the epoch, which shuts the old holder out of the journal.

export interface Lease {
  runId: string;
  epoch: number;
}

export interface Claim extends Lease, Controls {
  sessionId: string;
  turn: number;
  message: UserMessage;
  activeMs: number;
}

const UNFINISHED: RunStatus[] = ["queued", "running"];

/** The columns of a run that nobody holds. */
export const UNHELD = { lease_holder: null, lease_renewed_at: 0 };

export const activeMsUntil = (now: number) => sql<number>`active_ms + (${now} - lease_renewed_at)`;

/** Takes the run, unless it has ended or another holder renewed it within the last `leaseMs`. */
export async function claimRun(
  db: Database,
  runId: string,
  holder: string,
  leaseMs: number,
): Promise<Claim | undefined> {
  const now = Date.now();
  const row = await db
    .updateTable("runs")
    .set((column) => ({
      status: "running",
      lease_holder: holder,
      lease_epoch: column("lease_epoch", "+", 1),
      lease_renewed_at: now,
    }))
    .where("id", "=", runId)
    .where("status", "in", UNFINISHED)
    .where("lease_renewed_at", "<", now - leaseMs)
    .returning(["lease_epoch", "session_id", "turn", "message", "active_ms", ...CONTROL_COLUMNS])
    .executeTakeFirst();
  if (!row) return undefined;
  return {
    runId,
    epoch: row.lease_epoch,
    sessionId: row.session_id,
    turn: row.turn,
    message: JSON.parse(row.message),
    activeMs: row.active_ms,
    ...controlsOf(row),
  };
}

/** Renews what the holder still has of these runs, and gives the controls that were asked of each. */
export async function renewLeases(db: Database, runIds: string[], holder: string) {
  const now = Date.now();
  const rows = await db
    .updateTable("runs")
    .set({ active_ms: activeMsUntil(now), lease_renewed_at: now })
    .where("id", "in", runIds)
    .where("lease_holder", "=", holder)
    .returning(["id", ...CONTROL_COLUMNS])
    .execute();
  return new Map(rows.map((row) => [row.id, controlsOf(row)]));
}

export async function releaseLeases(db: Database, holder: string): Promise<void> {
  await db
    .updateTable("runs")
    .set(UNHELD)
    .where("status", "in", UNFINISHED)
    .where("lease_holder", "=", holder)
    .execute();
}

/** Unfinished runs that nobody holds, oldest first. */
export async function findUnheldRuns(db: Database, leaseMs: number): Promise<string[]> {
  const rows = await db
    .selectFrom("runs")
    .select("id")
    .where("status", "in", UNFINISHED)
    .where("lease_renewed_at", "<", Date.now() - leaseMs)
    .execute();
  return rows.map(({ id }) => id).sort();
}
