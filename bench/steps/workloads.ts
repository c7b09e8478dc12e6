export interface Workload {
  name: string;
  shape: "sequential" | "parallel" | "loop";
  agents: number;
  /** More than 1 only in a loop. */
  rounds: number;
  /** How many run at once. */
  conversations: number;
}

const ONCE = { shape: "sequential", rounds: 1, conversations: 1 } as const;

export const WORKLOADS: Workload[] = [
  { ...ONCE, name: "chain-10", agents: 10 },
  { ...ONCE, name: "chain-50", agents: 50 },
  { ...ONCE, name: "chain-200", agents: 200 },
  { ...ONCE, name: "parallel-50", shape: "parallel", agents: 50 },
  { ...ONCE, name: "loop-2x25", shape: "loop", agents: 2, rounds: 25 },
  { ...ONCE, name: "conversations-100", agents: 3, conversations: 100 },
];

export interface Agent {
  name: string;
  instruction: string;
}

export const agentsOf = (workload: Workload): Agent[] =>
  Array.from({ length: workload.agents }, (_, index) => ({
    name: `agent${index + 1}`,
    instruction: `You are reviewer ${index + 1}. Read the conversation, and add one finding of your own.`,
  }));

/** The agents in the order of their steps. */
export const stepsOf = (workload: Workload): Agent[] =>
  Array.from({ length: workload.rounds }, () => agentsOf(workload)).flat();

/** A small workload is repeated, so that a sample holds its share of garbage collection. */
const LEAST_STEPS = 100;

/** One sample's questions. The batches follow one another, and those in a batch are asked at once. */
export function batchesOf(workload: Workload): string[][] {
  const { conversations } = workload;
  const length = Math.ceil(LEAST_STEPS / (stepsOf(workload).length * conversations));
  return Array.from({ length }, (_, batch) =>
    Array.from({ length: conversations }, (_, index) => `Review case ${batch * conversations + index + 1}.`),
  );
}
