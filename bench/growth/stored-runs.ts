import { say } from "../../scripts/support/run.js";
import { MB, printTable, verdict } from "../figures";
import { type MeteredServer, withServer } from "../metered-server";
import { seed } from "../sessions/seed";
import { median } from "../statistics";
import type { Workload } from "../steps/workloads";
import { ALLOWANCE, grown, TIMES } from "./ratio";
import { sizeOf } from "./sample";

const FEW = 500;
const WARM_UPS = 20;
const ROUNDS = 21;
/** What does the same work at either size may take this much longer, since it takes only milliseconds. */
const SAME_WORK = 1.5;

const CHAIN: Workload = { name: "chain", shape: "sequential", agents: 3, rounds: 1, conversations: 1 };

const read = (path: string) => async (server: MeteredServer) => {
  const response = await fetch(`${server.origin}/api/v1/${path}`);
  const body = await response.text();
  if (!response.ok) throw new Error(`${path} answered ${response.status}: ${body}`);
};
const converse = async ({ start, follow }: MeteredServer) => follow(await start(CHAIN, "Review the case."));

/** `readsAll` is for work that is itself ten times as much. */
const REQUESTS = [
  { title: "A page of runs", send: read("runs") },
  { title: "A page of sessions", send: read("sessions") },
  { title: "A search with no match", send: read("sessions?text=no+such+words"), readsAll: true },
  { title: "The overview of 12 months", send: read("sessions/overview?period=12m"), readsAll: true },
  { title: "A new run of 3 steps", send: converse },
];

async function fill(server: MeteredServer, runs: number) {
  await seed(server.dataDir, runs);
  await server.save(CHAIN);
  return sizeOf(server.dataDir);
}

async function timeOf(work: () => Promise<void>): Promise<number> {
  const startedAt = performance.now();
  await work();
  return performance.now() - startedAt;
}

/** The two servers take turns, so that a busy spell weighs on both. */
async function compare(few: MeteredServer, many: MeteredServer) {
  const [small, large] = [await fill(few, FEW), await fill(many, TIMES * FEW)];
  const sizeRow = (title: string, figure: keyof typeof small) => [
    title,
    grown(small[figure] / MB, large[figure] / MB, 1),
    `Linear: ${verdict(large[figure] <= ALLOWANCE * TIMES * small[figure])}`,
  ];
  const rows = [sizeRow("Journal, MB", "journalBytes"), sizeRow("Database, MB", "storedBytes")];

  for (const { title, send, readsAll } of REQUESTS) {
    const rounds: { before: number; after: number }[] = [];
    for (let round = 0; round < WARM_UPS + ROUNDS; round++) {
      rounds.push({ before: await timeOf(() => send(few)), after: await timeOf(() => send(many)) });
    }
    const before = median(rounds.slice(WARM_UPS).map((round) => round.before));
    const after = median(rounds.slice(WARM_UPS).map((round) => round.after));
    const most = readsAll ? TIMES : SAME_WORK;
    rows.push([
      `${title}, ms`,
      grown(before, after, 1),
      `× ${most} at most: ${verdict(after <= most * before)}`,
    ]);
  }
  return rows;
}

export async function measureStoredRuns(): Promise<void> {
  say("Stored runs…");
  const rows = await withServer((few) => withServer((many) => compare(few, many)));
  printTable([`Stored runs: ${FEW} → ${TIMES * FEW}`, "Result", "Target"], rows);
}
