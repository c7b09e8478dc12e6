import { printTable, verdict } from "../figures";
import { median, summary } from "../statistics";
import type { Entrant } from "./entrants";
import type { Workload } from "./workloads";

const AIM = 3;
const TO_BEAT = ["langgraph", "openai-agents"];

/** One contestant's round of one workload. The figures are for a step. */
export interface Sample {
  workload: string;
  contestant: string;
  cpuMs: number;
  wallMs: number;
  deltas: number;
}

export function report(workload: Workload, entrants: Entrant[], samples: Sample[]): void {
  const figures = (name: string, figure: "cpuMs" | "wallMs" | "deltas") =>
    samples
      .filter((sample) => sample.workload === workload.name && sample.contestant === name)
      .map((sample) => sample[figure]);
  /** Round by round, so that a busy spell weighs on both sides. */
  const ratios = (name: string, base: string) =>
    figures(name, "cpuMs").map((cpuMs, round) => cpuMs / (figures(base, "cpuMs")[round] ?? Number.NaN));

  function targetsOf({ name, kind }: Entrant): string {
    if (kind !== "ours") return "";
    const rivals = entrants.filter((rival) => TO_BEAT.includes(rival.name));
    return [
      ...rivals.map((rival) => `Below ${rival.title}: ${verdict(median(ratios(name, rival.name)) < 1)}.`),
      `${AIM} × the floor: ${verdict(median(ratios(name, "floor")) <= AIM)}.`,
    ].join(" ");
  }

  const rows = entrants.map((entrant) => {
    const { name, title } = entrant;
    return [
      title,
      summary(figures(name, "cpuMs"), 2),
      summary(ratios(name, "floor")),
      summary(figures(name, "wallMs"), 2),
      median(figures(name, "deltas")).toFixed(1),
      targetsOf(entrant),
    ];
  });
  printTable([workload.name, "CPU, ms", "× the floor", "Wall, ms", "Deltas", "Target"], rows);
}
