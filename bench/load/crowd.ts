import { StepError } from "../../scripts/support/run.js";
import { MB, megabytes, printRow, printTable, verdict } from "../figures";
import { type MeteredServer, withServer } from "../metered-server";
import { median } from "../statistics";
import { expectedCalls, replyTo } from "../steps/script";
import type { Workload } from "../steps/workloads";

const AT_ONCE = 500;
/** The wait after each chunk in one last wave. The others have none, to save time. */
const PACE_MS = 50;
const TARGET = 600 * MB;
/** How much more memory the last quarter may take than the second. The first is the warm-up. */
const FLAT = 1.1;

const CROWD: Workload = { name: "crowd", shape: "sequential", agents: 1, rounds: 1, conversations: AT_ONCE };

/** The model holds every reply after its first chunk until each reader has that chunk, so all stream at once. */
async function playWave({ start, follow, model, meter }: MeteredServer) {
  await model.call("hold");
  const conversations = expectedCalls(CROWD).map((call) => {
    let heard = "";
    let onFirstText = () => {};
    const streaming = new Promise<void>((resolve) => (onFirstText = resolve));
    const failure = start(CROWD, String(call.texts[0]))
      .then(async (run) => {
        await follow(run, (text) => {
          heard += text;
          onFirstText();
        });
        if (heard !== replyTo(call).join("")) throw new Error(`A reader got another text: ${heard}`);
      })
      .catch((error: Error) => error)
      .finally(onFirstText);
    return { streaming, failure };
  });

  await Promise.all(conversations.map(({ streaming }) => streaming));
  const memory = await meter.call("memory");
  await model.call("release");
  const failures = (await Promise.all(conversations.map(({ failure }) => failure))).filter(Boolean);
  if (failures.length) {
    throw new StepError(`${failures.length} of ${AT_ONCE} conversations failed. The first: ${failures[0]}`);
  }
  const mismatch = await model.call("check", CROWD);
  if (mismatch) throw new StepError(mismatch);
  return memory;
}

/** Prints its row at once, since all of them take minutes. */
async function sampleWave(server: MeteredServer, title: string): Promise<number> {
  const [startedAt, cpuBefore] = [performance.now(), await server.meter.call("cpuMs")];
  const { resident, heap } = await playWave(server);
  const cpuMs = ((await server.meter.call("cpuMs")) - cpuBefore) / AT_ONCE;
  const seconds = (performance.now() - startedAt) / 1000;
  printRow([title, megabytes(resident), megabytes(heap), cpuMs.toFixed(1), seconds.toFixed(1)]);
  return resident;
}

async function playWaves(server: MeteredServer, count: number) {
  const { meter, model } = server;
  await server.save(CROWD);
  printTable(["Runs", "Resident, MB", "Heap, MB", "CPU a run, ms", "The wave, s"], []);
  const residents: number[] = [];
  let liveWhenWarm = 0;
  for (let wave = 1; wave <= count; wave++) {
    residents.push(await sampleWave(server, String(wave * AT_ONCE)));
    // Only here and at the end, since a forced collection would also free what piles up outside the heap.
    if (wave === Math.floor(count / 4)) liveWhenWarm = await meter.call("liveBytes");
  }
  await model.call("setPace", PACE_MS);
  await sampleWave(server, `${AT_ONCE} more, at ${PACE_MS} ms a chunk`);
  const { peak } = await meter.call("memory");
  return { residents, peak, liveWhenWarm, liveAtEnd: await meter.call("liveBytes") };
}

export async function measureCrowd(runs: number): Promise<void> {
  const count = Math.ceil(runs / AT_ONCE);
  const { residents, peak, liveWhenWarm, liveAtEnd } = await withServer((server) => playWaves(server, count));

  const quarter = Math.floor(count / 4);
  const flatness = (name: string, early: number, late: number) => [
    name,
    `${megabytes(early, 1)}, then ${megabytes(late, 1)}`,
    `Flat, within ${Math.round(100 * (FLAT - 1))}%: ${verdict(late <= FLAT * early)}`,
  ];
  printTable(
    [`${AT_ONCE} conversations at once`, "Result", "Target"],
    [
      ["Failed", `0 of ${(count + 1) * AT_ONCE}`, "None: met"],
      ["Peak resident, MB", megabytes(peak), `${megabytes(TARGET)}: ${verdict(peak < TARGET)}`],
      flatness(
        "Resident in the second and the last quarter, MB",
        median(residents.slice(quarter, 2 * quarter)),
        median(residents.slice(-quarter)),
      ),
      flatness("Live heap after the first quarter and at the end, MB", liveWhenWarm, liveAtEnd),
    ],
  );
}
