import type { Question } from "../engine/ask-model";
import type { Entry } from "../engine/entry";
import { StepTree } from "../engine/step-tree";
import type { SessionState, TurnResult, TurnSetup } from "../engine/turn";
import { NO_MODEL } from "../runs/pins";
import { walkOffline } from "../runs/walk-offline";
import { openToolbox } from "../tools/toolbox";
import type { TurnFacts } from "./expectations";
import { type Prompt, promptOf } from "./prompt";
import { type Exchange, prepare } from "./recorded-calls";

export const NEW_SESSION: SessionState = { messages: [], keys: {} };

interface Walked {
  result: TurnResult;
  entries: Entry[];
  facts: TurnFacts;
  /** What the next turn starts from. */
  session: SessionState;
}

/** Walks one turn in memory over recorded calls. What `onPrompt` throws fails that branch alone. */
export async function walkRecording(
  setup: TurnSetup,
  calls: ReadonlyMap<string, Exchange>,
  onPrompt: (prompt: Prompt, question: Question) => void,
): Promise<Walked> {
  const { signal } = new AbortController();
  const { result, added } = await walkOffline(
    { ...setup, defaultModel: setup.defaultModel ?? NO_MODEL, isRehearsal: false },
    prepare(calls),
    {
      signal,
      toolsFor: openToolbox(setup.playbook, setup.catalog),
      onQuestion: async (question) => onPrompt(await promptOf(question, signal), question),
    },
  );
  if (typeof result === "string") throw new Error("A walk over a recording has nothing to wait for.");
  const { output, keys, activeNodeId, messages } = result;
  return {
    result,
    entries: added,
    facts: { route: routeIn(added), output, keys },
    session: { messages: [...setup.session.messages, ...messages], keys, activeNodeId },
  };
}

export const routeIn = (entries: readonly Entry[]) =>
  new StepTree(entries).route().map(({ nodeId }) => nodeId);
