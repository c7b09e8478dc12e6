import { setTimeout as sleep } from "node:timers/promises";
import { StudioServer } from "../../e2e/support/studio-server";
import { startScriptedModel } from "../../lib/models/testing/scripted-model";
import type { Run } from "../../lib/run-state/run";
import { buildServer } from "../set-up";
import { median, summary } from "../statistics";

const OPS = 50;
const WORKERS = 32;
const LATENCY_MS = 1000;
const WAVES = Math.ceil(OPS / WORKERS);
const TARGET_MS = 1.1 * WAVES * LATENCY_MS;
const WARM_UPS = 2;
const ROUNDS = 11;

const RESULT = "A finding, with its evidence. ".repeat(30);
const plan = {
  assignments: Array.from({ length: OPS }, (_, index) => ({
    task: `Examine part ${index + 1}.`,
    assignee: "analyst",
  })),
};

let inFlight = 0;
let mostInFlight = 0;

async function slowReply() {
  mostInFlight = Math.max(mostInFlight, ++inFlight);
  await sleep(LATENCY_MS);
  inFlight--;
  return RESULT;
}

async function send(method: string, path: string, body?: object) {
  const response = await fetch(`${server.url}/api/v1/${path}`, { method, body: JSON.stringify(body) });
  if (!response.ok) throw new Error(`${path} answered ${response.status}: ${await response.text()}`);
  return response.json();
}

const save = (kind: string, name: string, spec: object) =>
  send("PUT", `${kind.toLowerCase()}s/${name}`, { kind, metadata: { name }, spec });

/** From sending the request that starts the run until it is read back as ended. */
async function timeOfRun(): Promise<number> {
  const start = performance.now();
  const { runId }: Run = await send("POST", "runs", { playbook: "wide", input: "Examine it all.", plan });
  const run: Run = await send("GET", `runs/${runId}?wait=60`);
  const time = performance.now() - start;
  if (run.status !== "completed" || run.usage.modelCalls !== OPS) {
    throw new Error(
      `The run is ${run.status} after ${run.usage.modelCalls} calls. ${run.error?.message ?? ""}`,
    );
  }
  return time;
}

async function measure() {
  const all: number[] = [];
  for (let round = 0; round < WARM_UPS + ROUNDS; round++) all.push(await timeOfRun());
  const times = all.slice(WARM_UPS);
  const excesses = times.map((time) => 100 * (time / (WAVES * LATENCY_MS) - 1));
  console.log(`\nThe median (and middle half) of ${ROUNDS} runs.\n`);
  console.log(`| ${OPS} ops, ${WORKERS} workers, ${LATENCY_MS} ms a call | |\n|---|---|`);
  console.log(`| A run, in ms (target: ${TARGET_MS.toFixed(0)}) | ${summary(times, 0)} |`);
  console.log(`| Over ${WAVES} model calls, in % | ${summary(excesses)} |`);
  console.log(`| The server's first run, in ms | ${all[0]?.toFixed(0)} |`);
  console.log(`| Most calls at once | ${mostInFlight} |`);
  console.log(`\nThe target is ${median(times) <= TARGET_MS ? "met" : "MISSED"}.`);
}

await buildServer();
const model = await startScriptedModel();
const server = new StudioServer();
try {
  await server.start();
  await save("Model", "steady", model.script("steady", slowReply));
  await save("Playbook", "wide", { planner: { model: "steady", workers: WORKERS } });
  await measure();
} finally {
  await server.dispose();
  await model.close();
}
