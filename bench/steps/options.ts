import { StepError } from "../../scripts/support/run.js";
import { parseOptions, wholeNumber } from "../options";
import { ENTRANTS } from "./entrants";
import { WORKLOADS } from "./workloads";

const OPTIONS = {
  contestants: { type: "string" },
  workloads: { type: "string" },
  rounds: { type: "string", default: "7" },
  pace: { type: "string", default: "0" },
  profile: { type: "boolean", default: false },
} as const;

function pick<Item extends { name: string }>(all: Item[], list: string | undefined): Item[] {
  if (list === undefined) return all;
  const known = all.map(({ name }) => name);
  const names = list.split(",");
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined)
    throw new StepError(`There is no "${unknown}". Choose from ${known.join(", ")}.`);
  return all.filter(({ name }) => names.includes(name));
}

export function readOptions() {
  const { contestants, workloads, rounds, pace, profile } = parseOptions(OPTIONS);
  return {
    entrants: pick(ENTRANTS, contestants && `floor,${contestants}`),
    workloads: pick(WORKLOADS, workloads),
    rounds: wholeNumber("rounds", rounds, 1),
    paceMs: wholeNumber("pace", pace, 0),
    profile,
  };
}

export type Options = ReturnType<typeof readOptions>;
