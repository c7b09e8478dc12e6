import { offer } from "./child";
import { batchesOf, type Workload } from "./workloads";

/** Carries one new conversation to its end, and passes on each piece of text as it comes. */
export type Converse = (question: string, onText: (text: string) => void) => Promise<void>;

/** Builds a workload's agents and flow. That is done once, and is not measured. */
export type Prepare = (workload: Workload, modelUrl: string) => Converse | Promise<Converse>;

export function contestantOf(prepare: Prepare) {
  const prepared = new Map<string, Converse>();
  return {
    async prepare({ workload, modelUrl }: { workload: Workload; modelUrl: string }): Promise<void> {
      prepared.set(workload.name, await prepare(workload, modelUrl));
    },
    async perform(workload: Workload) {
      const converse = prepared.get(workload.name);
      if (!converse) throw new Error(`${workload.name} was not prepared.`);
      const heard = { deltas: 0, characters: 0 };
      const onText = (text: string) => {
        if (text) heard.deltas++;
        heard.characters += text.length;
      };
      const start = performance.now();
      for (const batch of batchesOf(workload)) {
        await Promise.all(batch.map((question) => converse(question, onText)));
      }
      return { ...heard, wallMs: performance.now() - start };
    },
  };
}

export type Contestant = ReturnType<typeof contestantOf>;

/** Makes this process a contestant. */
export function compete(prepare: Prepare): void {
  offer(contestantOf(prepare));
  console.log("The contestant is ready.");
}
