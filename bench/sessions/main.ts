import { parseArgs } from "node:util";
import { StudioServer } from "../../e2e/support/studio-server";
import { PERIODS } from "../../lib/sessions/overview";
import { buildServer } from "../set-up";
import { median, summary } from "../statistics";
import { DAY, RUNS, seed } from "./seed";

const TARGET_MS = 300;
const WARM_UPS = 2;
const ROUNDS = 11;

const dateAgo = (days: number) => new Date(Date.now() - days * DAY).toISOString().slice(0, 10);

const FILTERS = {
  "no filter": "",
  playbook: "playbook=playbook-3",
  status: "status=failed",
  model: "model=model-2",
  "model, no match": "model=none",
  user: "user=local",
  "kind, no match": "kind=test",
  "dates, long ago": `from=${dateAgo(320)}&to=${dateAgo(310)}`,
  "text, common": "text=REFUND",
  "text, rare": "text=refund+policy+draft+order",
  "text, no match": "text=experience+of+nothing",
  "text, no match, only the commonest letters": "text=tea+at+ten",
  "all at once, no match": `playbook=playbook-3&status=completed&model=model-3&user=local&kind=chat&from=${dateAgo(400)}&text=no+such+words`,
};

const CASES = [
  ...Object.entries(FILTERS).map(([name, query]) => [`List: ${name}`, `/sessions?${query}`]),
  ...Object.keys(PERIODS).map((period) => [`Overview: ${period}`, `/sessions/overview?period=${period}`]),
];

/** Until the last byte. */
async function timesOf(address: string): Promise<number[]> {
  const times: number[] = [];
  for (let round = 0; round < WARM_UPS + ROUNDS; round++) {
    const start = performance.now();
    const response = await fetch(address);
    const body = await response.text();
    times.push(performance.now() - start);
    if (!response.ok) throw new Error(`${address} answered ${response.status}: ${body.slice(0, 200)}`);
  }
  return times.slice(WARM_UPS);
}

async function measure(origin: string) {
  console.log(`\nMilliseconds: the median (and middle half) of ${ROUNDS}. The target is ${TARGET_MS}.\n`);
  console.log("| Request | Rows or runs | API | Page | Target |\n|---|---|---|---|---|");
  for (const [name, path] of CASES) {
    const { items, total } = await (await fetch(`${origin}/api/v1${path}`)).json();
    const api = await timesOf(`${origin}/api/v1${path}`);
    const page = await timesOf(`${origin}${path}`);
    const verdict = Math.max(median(api), median(page)) <= TARGET_MS ? "met" : "MISSED";
    const size = items?.length ?? total.count;
    console.log(`| ${name} | ${size} | ${summary(api, 0)} | ${summary(page, 0)} | ${verdict} |`);
  }
}

// A folder that is named is kept, so that a second run need not fill it again.
const keptDir = parseArgs({ options: { folder: { type: "string" } } }).values.folder;
await buildServer();
const server = new StudioServer(keptDir ? { PLAYBOOK_DATA_DIR: keptDir } : {});
try {
  console.log(`Storing ${RUNS} runs, which takes some minutes.`);
  console.log(await seed(keptDir ?? server.dataDir));
  await server.start();
  await measure(server.url);
} finally {
  await server.dispose();
}
