import type { StoreApi } from "zustand/vanilla";
import type { Run } from "../runs/run";
import type { Assignment } from "../spec/planner/plan";
import { type ConversationState, latestTurn, withSteering } from "./conversation-state";
import type { ChatPorts, Draft } from "./ports";

interface Host {
  setDraft(draft: Draft): void;
  /** Shows a run that has just been started, and follows it. */
  adopt(run: Run): void;
}

/** Pausing any run, and what only a planned one offers: arguments, steering, and running a previewed plan. */
export function createRunControls(
  { getState: get, setState: set }: StoreApi<ConversationState>,
  ports: ChatPorts,
  { setDraft, adopt }: Host,
) {
  let lastTry: { asked: string; key: string } | undefined;

  function setArgument(name: string, value: string | boolean) {
    const { text, args } = get().draft;
    setDraft({ text, args: { ...args, [name]: value } });
    set({ argumentFaults: get().argumentFaults?.filter((fault) => fault.name !== name) });
  }

  async function pause() {
    const runId = get().runIds.at(-1) ?? "";
    set({ pausingRunId: runId, refusal: undefined });
    const result = await ports.pause(runId);
    if (!result.ok) set({ pausingRunId: undefined, refusal: result.error });
  }

  /** A paused run's stream stays open, and tells what comes of this. */
  async function unpause() {
    set({ isResuming: true, refusal: undefined });
    const result = await ports.resume(get().runIds.at(-1) ?? "");
    set({ isResuming: false, ...(result.ok ? { pausingRunId: undefined } : { refusal: result.error }) });
  }

  /** Sends the draft to the ops that have yet to start. It stays in the box until the server has it. */
  async function steer() {
    const turn = latestTurn(get());
    const { draft, isSteering } = get();
    const text = draft.text.trim();
    if (!turn?.planned || !text || isSteering) return;
    set({ isSteering: true, refusal: undefined });
    const result = await ports.steer(turn.runId, { text });
    if (!result.ok) return set({ isSteering: false, refusal: result.error });
    set({ isSteering: false, ...withSteering(get(), [{ run: result.value }]) });
    const now = get().draft;
    if (now.text.startsWith(draft.text))
      setDraft({ text: now.text.slice(draft.text.length), args: now.args });
  }

  /** Runs a plan with the message and arguments of the turn that previewed it. The draft is left alone. */
  async function runPlan(previewId: string, assignments: readonly Assignment[]) {
    const { playbook, sessionId, turns, runIds, chosenOverrides: overrides } = get();
    const { input = "", args } = turns.get(previewId) ?? {};
    const request = { playbook, sessionId, input, args, overrides, plan: { assignments } };
    const asked = JSON.stringify([runIds.at(-1), request]);
    if (lastTry?.asked !== asked) lastTry = { asked, key: ports.newKey() };
    set({ sending: input, refusal: undefined });
    const result = await ports.send(request, lastTry.key);
    if (result.ok) adopt(result.value);
    set({ sending: undefined });
    return result;
  }

  return { setArgument, pause, unpause, steer, runPlan };
}
