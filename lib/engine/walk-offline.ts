import { Decisions } from "./decisions";
import type { Entry } from "./entry";
import { Journal } from "./journal";
import { Halt } from "./outcome";
import { runTurn } from "./run-turn";
import type { Effects, TurnResult, TurnSetup } from "./turn";

const NOT_RECORDED = "This call has no recorded reply.";

type Observer = Pick<Effects, "toolsFor" | "onQuestion"> & Partial<Pick<Effects, "signal">>;

/**
 * Walks a turn in memory, over recorded and prepared entries, and gives the entries that it added.
 * It asks no model: a step that needs one fails.
 */
export async function walkOffline(
  setup: TurnSetup,
  recorded: readonly Entry[],
  { signal = new AbortController().signal, ...observer }: Observer,
): Promise<{ result: TurnResult | "waiting"; added: Entry[] }> {
  const added: Entry[] = [];
  const journal = new Journal(recorded, { append: (entry) => added.push(entry), flush: async () => {} });
  const result = await runTurn(setup, {
    ...observer,
    signal,
    journal,
    decisions: new Decisions(),
    callModel: () => Promise.reject(new Halt("failed", { code: "model_error", message: NOT_RECORDED })),
    sleep: async () => {},
    onDelta() {},
  });
  return { result, added };
}
