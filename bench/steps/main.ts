import { loadavg } from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { BUILD_DIR } from "../../scripts/support/paths.js";
import { StepError, say, script } from "../../scripts/support/run.js";
import { withArena } from "./arena";
import type { Child } from "./child";
import type { Started } from "./entrants";
import type { Model } from "./model";
import { type Options, readOptions } from "./options";
import { report, type Sample } from "./report";
import { expectedCalls, replyTo } from "./script";
import type { Workload } from "./workloads";

/** V8 goes on optimising for about this many steps, however few the workloads. */
const WARM_UP_STEPS = 1500;
/** What a contestant does just after its last event still counts. */
const SETTLE_MS = 25;

async function takeSample(contestant: Started, workload: Workload, model: Child<Model>): Promise<Sample> {
  const cpuBefore = await contestant.child.call("cpuMs");
  const { wallMs, deltas, characters } = await contestant.perform(workload);
  await sleep(SETTLE_MS);
  const cpuMs = (await contestant.child.call("cpuMs")) - cpuBefore;

  const fault = (text: string) => new StepError(`${contestant.title}, in ${workload.name}: ${text}`);
  const mismatch = await model.call("check", workload);
  if (mismatch) throw fault(mismatch);
  const calls = expectedCalls(workload);
  const sent = calls.flatMap(replyTo).join("").length;
  if (characters !== sent) throw fault(`It passed on ${characters} characters, not ${sent}.`);
  const blocked = contestant.blockedConnections();
  if (blocked) throw fault(`It tried to reach more than the model:\n${blocked}`);

  const steps = calls.length;
  const figures = { cpuMs: cpuMs / steps, wallMs: wallMs / steps, deltas: deltas / steps };
  return { workload: workload.name, contestant: contestant.name, ...figures };
}

async function measure(contestants: Started[], model: Child<Model>, { workloads, rounds, profile }: Options) {
  async function playRound(round: number): Promise<Sample[]> {
    const first = round % contestants.length;
    const order = [...contestants.slice(first), ...contestants.slice(0, first)];
    const samples: Sample[] = [];
    for (const workload of workloads) {
      for (const contestant of order) samples.push(await takeSample(contestant, workload, model));
    }
    return samples;
  }

  const warmUps = Math.ceil(WARM_UP_STEPS / workloads.flatMap(expectedCalls).length);
  say("Warming up…");
  for (let round = 0; round < warmUps; round++) await playRound(round);

  const profiled = profile ? contestants.filter(({ kind }) => kind !== "floor") : [];
  for (const { child } of profiled) await child.call("startProfile");
  const samples: Sample[] = [];
  for (let round = 0; round < rounds; round++) {
    say(`Round ${round + 1} of ${rounds}…`);
    samples.push(...(await playRound(round)));
  }
  for (const { name, child } of profiled) {
    const file = path.join(BUILD_DIR, "bench", `${name}.cpuprofile`);
    await child.call("saveProfile", file);
    say(`Saved ${file}. The profiler's own CPU is in the figures below.`);
  }

  const load = loadavg()[0]?.toFixed(1);
  console.log(`\nFor one step: the median (and middle half) of ${rounds} rounds. The load is now ${load}.`);
  for (const workload of workloads) report(workload, contestants, samples);
}

await script(async () => {
  const options = readOptions();
  await withArena(options.paceMs, async ({ model, modelUrl, enter }) => {
    const contestants: Started[] = [];
    for (const entrant of options.entrants) contestants.push(await enter(entrant));
    for (const contestant of contestants) {
      for (const workload of options.workloads) await contestant.prepare({ workload, modelUrl });
    }
    await measure(contestants, model, options);
  });
});
