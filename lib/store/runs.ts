import type { Message, UserMessage } from "../engine/conversation";
import type { SessionState, TurnResult } from "../engine/turn";
import { NO_PROGRESS, type PlanProgress } from "../planner/progress";
import { isTerminal, outcomeOf, type Run } from "../runs/run";
import type { Page, PageRequest, TurnRange } from "../studio/studio";
import { isDecided, parseApprovals } from "./approvals";
import { readPage } from "./paging";
import { writeTexts } from "./session-texts";
import type { Database, RunRow } from "./tables";

/** The `result` column. Before a run ends it holds the keys and the active node that the run began with. */
type StoredResult = Pick<TurnResult, "output" | "keys" | "error" | "activeNodeId">;

/** The `input` column. */
export type ShownInput = Pick<
  Run,
  "input" | "expandedInput" | "attachments" | "overrides" | "forkedFrom" | "args" | "dryRun" | "isUnsaved"
>;

export interface Idempotency {
  key: string;
  requestHash: string;
}

export const NOTHING_USED = {
  model_calls: 0,
  input_tokens: 0,
  output_tokens: 0,
  cost: 0,
  priced_calls: 0,
  unpriced_calls: 0,
};

const RUN_COLUMNS = [
  "id",
  "session_id",
  "turn",
  "owner",
  "kind",
  "playbook",
  "input",
  "status",
  "result",
  "approvals",
  "progress",
  "control",
  "steering",
  "model_calls",
  "input_tokens",
  "output_tokens",
  "created_at",
  "ended_at",
] as const;

function toRun(row: Pick<RunRow, (typeof RUN_COLUMNS)[number]>): Run {
  const { output, keys, error }: StoredResult = JSON.parse(row.result);
  const terminal = isTerminal(row.status);
  return {
    runId: row.id,
    sessionId: row.session_id,
    turn: row.turn,
    user: row.owner,
    kind: row.kind,
    playbook: row.playbook,
    ...(JSON.parse(row.input) as ShownInput),
    status: row.status,
    ...(row.control === "pause" && !terminal && row.status !== "paused" && { isPausing: true }),
    terminal,
    outcome: outcomeOf(row.status),
    output: terminal ? output : "",
    state: keys,
    error: (terminal && error) || null,
    approvals: parseApprovals(row.approvals).filter((approval) => !isDecided(approval)),
    ...(row.progress && (JSON.parse(row.progress) as PlanProgress)),
    ...(row.steering && { steering: JSON.parse(row.steering) as string[] }),
    usage: { modelCalls: row.model_calls, inputTokens: row.input_tokens, outputTokens: row.output_tokens },
    createdAt: new Date(row.created_at).toISOString(),
    endedAt: row.ended_at === null ? null : new Date(row.ended_at).toISOString(),
  };
}

const runs = (db: Database) => db.selectFrom("runs").select(RUN_COLUMNS);

export async function findRun(db: Database, id: string): Promise<Run | undefined> {
  const row = await runs(db).where("id", "=", id).executeTakeFirst();
  return row && toRun(row);
}

export async function findRunByKey(db: Database, owner: string, key: string) {
  const row = await runs(db)
    .select("request_hash")
    .where("owner", "=", owner)
    .where("idempotency_key", "=", key)
    .executeTakeFirst();
  return row && { run: toRun(row), requestHash: row.request_hash };
}

/** Those that are queued or running. One that waits for a person costs nothing. */
export async function countActiveRuns(db: Database, owner: string): Promise<number> {
  // As a `where`, the owner could be the index that is chosen, and all their runs would be read.
  const { count } = await db
    .selectFrom("runs")
    .select(({ fn }) => fn.countAll<number>().filterWhere("owner", "=", owner).as("count"))
    .where("status", "in", ["queued", "running"])
    .executeTakeFirstOrThrow();
  return count;
}

export function listRuns(db: Database, page: PageRequest & { owner?: string }): Promise<Page<Run>> {
  let query = runs(db).where("copy_of", "is", null).orderBy("id", "desc");
  if (page.owner !== undefined) query = query.where("owner", "=", page.owner);
  if (page.cursor) query = query.where("id", "<", page.cursor);
  return readPage(
    page,
    async (count) => (await query.limit(count).execute()).map(toRun),
    (run) => run.runId,
  );
}

export async function listRunsOfSession(
  db: Database,
  sessionId: string,
  range: TurnRange = {},
): Promise<Run[]> {
  let query = runs(db).where("session_id", "=", sessionId).orderBy("turn", "desc");
  if (range.from !== undefined) query = query.where("turn", ">=", range.from);
  if (range.before !== undefined) query = query.where("turn", "<", range.before);
  if (range.limit !== undefined) query = query.limit(range.limit);
  return (await query.execute()).map(toRun).reverse();
}

export async function findLatestRun(db: Database, sessionId: string) {
  const row = await runs(db)
    .where("session_id", "=", sessionId)
    .orderBy("turn", "desc")
    .limit(1)
    .executeTakeFirst();
  if (!row) return undefined;
  const { activeNodeId }: StoredResult = JSON.parse(row.result);
  return { run: toRun(row), activeNodeId };
}

export type PreviousTurn = Awaited<ReturnType<typeof findLatestRun>>;

export async function insertRun(
  db: Database,
  run: Pick<Run, "runId" | "sessionId" | "user" | "playbook" | "kind"> & {
    shown: ShownInput;
    message: UserMessage;
    history?: Message[];
    isPlanned: boolean;
  },
  previous: PreviousTurn,
  idempotency?: Idempotency,
): Promise<Run> {
  const result: StoredResult = {
    output: "",
    keys: previous?.run.state ?? {},
    activeNodeId: previous?.activeNodeId,
  };
  const row: RunRow = {
    id: run.runId,
    session_id: run.sessionId,
    turn: (previous?.run.turn ?? 0) + 1,
    owner: run.user,
    playbook: run.playbook,
    kind: run.kind,
    copy_of: null,
    input: JSON.stringify(run.shown),
    message: JSON.stringify(run.message),
    status: "queued",
    result: JSON.stringify(result),
    history: run.history?.length ? JSON.stringify(run.history) : null,
    replies: null,
    approvals: "[]",
    progress: run.isPlanned ? JSON.stringify(NO_PROGRESS) : null,
    steering: null,
    ...NOTHING_USED,
    idempotency_key: idempotency?.key ?? null,
    request_hash: idempotency?.requestHash ?? null,
    control: null,
    lease_holder: null,
    lease_epoch: 0,
    lease_renewed_at: 0,
    lapses: 0,
    active_ms: 0,
    created_at: Date.now(),
    ended_at: null,
  };
  await db.insertInto("runs").values(row).execute();
  await writeTexts(db, row.session_id, row.turn, [run.shown.input]);
  return toRun(row);
}

/** The columns that a finished turn sets. */
export function endingOf({
  status,
  messages,
  output,
  keys,
  error,
  activeNodeId,
}: TurnResult): Partial<RunRow> {
  const result: StoredResult = { output, keys, error, activeNodeId };
  return {
    status,
    result: JSON.stringify(result),
    replies: JSON.stringify(messages.slice(1)),
    approvals: "[]",
    ended_at: Date.now(),
  };
}

/** Puts an ended run back in the queue, with its time renewed. */
export async function requeueRun(db: Database, id: string): Promise<void> {
  await db
    .updateTable("runs")
    .set({ status: "queued", control: null, active_ms: 0, ended_at: null })
    .where("id", "=", id)
    .execute();
}

/** Queues a run that waits for a person. Gives false when it does not wait. */
export async function wakeRun(db: Database, id: string): Promise<boolean> {
  const { numUpdatedRows } = await db
    .updateTable("runs")
    .set({ status: "queued" })
    .where("id", "=", id)
    .where("status", "=", "waiting")
    .executeTakeFirst();
  return numUpdatedRows > 0;
}

/** The session as the turns before this one left it. */
export async function readSessionBefore(
  db: Database,
  sessionId: string,
  turn: number,
): Promise<SessionState> {
  const turns = db.selectFrom("runs").where("session_id", "=", sessionId);
  const first = await turns.select("history").where("turn", "=", 1).executeTakeFirst();
  const history: Message[] = JSON.parse(first?.history ?? "[]");
  if (turn === 1) return { messages: history, keys: {} };

  const rows = await turns.select(["message", "replies"]).where("turn", "<", turn).orderBy("turn").execute();
  const last = await turns
    .select("result")
    .where("turn", "=", turn - 1)
    .executeTakeFirstOrThrow();
  const { keys, activeNodeId }: StoredResult = JSON.parse(last.result);
  const messages = rows.flatMap((row): Message[] => [
    JSON.parse(row.message),
    ...JSON.parse(row.replies ?? "[]"),
  ]);
  return { messages: [...history, ...messages], keys, activeNodeId };
}

export async function findMessage(db: Database, runId: string): Promise<UserMessage | undefined> {
  const row = await db.selectFrom("runs").select("message").where("id", "=", runId).executeTakeFirst();
  return row && JSON.parse(row.message);
}
