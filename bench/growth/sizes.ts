import { StepError } from "../../scripts/support/run.js";
import { printRow, printTable, verdict } from "../figures";
import { type MeteredServer, withServer } from "../metered-server";
import { median } from "../statistics";
import type { Workload } from "../steps/workloads";
import { ALLOWANCE, grown, TIMES } from "./ratio";
import { type Sample, takeSample } from "./sample";

const ROUNDS = 3;

interface Case {
  title: string;
  /** Model calls in the smaller of the two. */
  size: number;
  shapeOf(size: number): Partial<Workload> & { turns?: number };
  /** How many messages the model must be sent in all. */
  textsOf(size: number): number;
}

const allEarlier = (size: number) => (size * (size + 1)) / 2;

const CASES: Case[] = [
  {
    title: "Steps, in a loop of 2",
    size: 30,
    shapeOf: (size) => ({ shape: "loop", agents: 2, rounds: size / 2 }),
    textsOf: allEarlier,
  },
  { title: "Turns, in a session", size: 10, shapeOf: (turns) => ({ turns }), textsOf: (size) => size ** 2 },
  { title: "Nodes, in a chain", size: 30, shapeOf: (agents) => ({ agents }), textsOf: allEarlier },
  {
    title: "Nodes, in parallel",
    size: 30,
    shapeOf: (agents) => ({ shape: "parallel", agents }),
    textsOf: (size) => size,
  },
];

/** Saves the case's playbook at this size, and gives the function that samples one conversation with it. */
async function prepare(server: MeteredServer, { title, shapeOf, textsOf }: Case, size: number) {
  const { turns = 1, ...shape } = shapeOf(size);
  const name = `${title.toLowerCase().replace(/\W+/g, "-")}-${size}`;
  const workload: Workload = { name, shape: "sequential", agents: 1, rounds: 1, conversations: 1, ...shape };
  await server.save(workload);

  async function converse() {
    let sessionId: string | undefined;
    for (let turn = 1; turn <= turns; turn++) {
      const run = await server.start(workload, `Review case ${turn}.`, sessionId);
      await server.follow(run);
      sessionId = run.sessionId;
    }
  }

  return async () => {
    const sample = await takeSample(server, converse);
    if (sample.calls === size && sample.texts === textsOf(size)) return sample;
    throw new StepError(`${name} made ${sample.calls} calls with ${sample.texts} messages in all.`);
  };
}

async function measure(server: MeteredServer, subject: Case) {
  const sampleSmall = await prepare(server, subject, subject.size);
  const sampleLarge = await prepare(server, subject, TIMES * subject.size);
  await sampleLarge();
  const rounds: [Sample, Sample][] = [];
  for (let round = 0; round < ROUNDS; round++) rounds.push([await sampleSmall(), await sampleLarge()]);

  const medians = (figure: keyof Sample, unit = 1) =>
    ([0, 1] as const).map((side) => median(rounds.map((pair) => pair[side][figure])) / unit) as [
      number,
      number,
    ];
  const growthOf = (figure: keyof Sample) => medians(figure)[1] / medians(figure)[0];
  const isLinear = growthOf("journalBytes") <= ALLOWANCE * TIMES;
  const keepsPace = Math.max(growthOf("cpuMs"), growthOf("wallMs")) <= ALLOWANCE * growthOf("bytes");
  return [
    `${subject.title}: ${subject.size} → ${TIMES * subject.size}`,
    grown(...medians("journalBytes", 1000)),
    grown(...medians("storedBytes", 1000)),
    grown(...medians("bytes", 1000)),
    grown(...medians("cpuMs")),
    grown(...medians("wallMs")),
    `Linear: ${verdict(isLinear)}. No faster than the work: ${verdict(keepsPace)}.`,
  ];
}

export function measureSizes(): Promise<void> {
  return withServer(async (server) => {
    printTable(
      ["Ten times the", "Journal, kB", "Database, kB", "Work, kB", "CPU, ms", "Wall, ms", "Target"],
      [],
    );
    for (const subject of CASES) printRow(await measure(server, subject));
  });
}
