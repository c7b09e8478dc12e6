import { createStore } from "zustand/vanilla";
import { isTerminal, type Run } from "../runs/run";
import type { Command } from "../spec/commands";
import { argumentsOf } from "../spec/planner/arguments";
import type { Turn } from "../studio/studio";
import {
  type ConversationState,
  hasSomethingToSend,
  isBusy,
  isReadyToSend,
  latestTurn,
  slotOf,
  withSteering,
  withTurns,
} from "./conversation-state";
import { createFileTray, type DraftFile, fitsOneRequest, TOO_LARGE_TO_SEND } from "./draft-files";
import { followRun } from "./follow-run";
import type { ChatPorts, Draft } from "./ports";
import { createRunControls } from "./run-controls";
import { createSteering } from "./steering";
import { earlierCount, rangeToCatchUp } from "./turn-pages";
import { newTurn, type TurnView, viewOfTurn } from "./turn-view";
import { readArguments } from "./typed-arguments";
import { describeEnd } from "./wording";

export type Conversation = ReturnType<typeof createConversation>;

export interface ConversationStart
  extends Pick<
    ConversationState,
    "playbook" | "sessionId" | "isReadOnly" | "otherOwner" | "startsAsRehearsal" | "refusal" | "planner"
  > {
  turns?: Turn[];
  commands?: Command[];
}

/** One chat's state and all that can be done to it. It knows nothing of the address bar or of React. */
export function createConversation(
  { turns = [], commands = [], ...start }: ConversationStart,
  ports: ChatPorts,
) {
  const store = createStore<ConversationState>(() => ({
    ...start,
    ...withTurns({ runIds: [], turns: new Map() }, turns.map(viewOfTurn)),
    ...withSteering({}, turns),
    commands,
    draft: { text: "" },
    files: [],
    fileRefusals: [],
    isReadingFiles: false,
    isResuming: false,
    isReconnecting: false,
    announcement: "",
    pausingRunId: turns.find(({ run }) => run.isPausing)?.run.runId,
  }));
  const { getState: get, setState: set } = store;
  const { playbook } = start;
  const draftSlot = () => slotOf(get());
  const { attach, detach } = createFileTray(store);
  const steering = createSteering(store, ports, catchUp);
  const controls = createRunControls(store, ports, { setDraft, adopt });
  let lastTry: { input: string; files: readonly DraftFile[]; key: string } | undefined;
  let isOpen = false;
  let following: AbortController | undefined;

  function setDraft(draft: Draft) {
    set({ draft });
    ports.saveDraft(draftSlot(), draft);
  }

  function showTurn(turn: TurnView) {
    const isAtRest = turn.status === "paused" || isTerminal(turn.status);
    set({ ...withTurns(get(), [turn]), ...(isAtRest && { pausingRunId: undefined }) });
  }

  function adopt(run: Run) {
    showTurn(get().turns.get(run.runId) ?? newTurn(run));
    void followLatest();
  }

  function stopFollowing() {
    following?.abort();
    following = undefined;
    set({ isReconnecting: false });
  }

  async function followLatest() {
    stopFollowing();
    const turn = latestTurn(get());
    if (!isOpen || !turn || isTerminal(turn.status)) return;
    following = new AbortController();
    const { signal } = following;
    set({ announcement: "" });
    await followRun(turn, ports, {
      signal,
      onChange: showTurn,
      onConnection(isConnected) {
        set({ isReconnecting: !isConnected });
        if (isConnected && get().refusal?.code === "unavailable") set({ refusal: undefined });
      },
      onUnreachable: catchUp,
    });
    if (signal.aborted) return;
    stopFollowing();
    set({ announcement: describeEnd(get().turns.get(turn.runId) ?? turn) });
  }

  /** Fetches what happened elsewhere: in another tab, or since the browser cached this page. */
  async function catchUp() {
    const { sessionId, runIds } = get();
    if (!sessionId) return;
    const result = await ports.loadTurns(sessionId, rangeToCatchUp(get()));
    if (!result.ok) {
      const isLasting = result.error.code === "not_found" || result.error.code === "unauthorized";
      if (isLasting) stopFollowing();
      if (isLasting || !runIds.length) set({ refusal: result.error });
      return;
    }
    const wasSignedOut = get().refusal?.code === "unauthorized";
    if (wasSignedOut) set({ refusal: undefined });
    set(withSteering(get(), result.value));
    const known = get().turns;
    const newer = result.value
      .map(viewOfTurn)
      .filter((turn) => turn.lastEventId > (known.get(turn.runId)?.lastEventId ?? -1));
    if (!newer.length && !wasSignedOut) return;
    set(withTurns(get(), newer));
    void followLatest();
  }

  /** Fetches up to `limit` turns from before the first that is shown. */
  async function loadEarlier(limit: number) {
    const result = await ports.loadTurns(get().sessionId ?? "", { before: earlierCount(get()) + 1, limit });
    if (result.ok) set(withTurns(get(), result.value.map(viewOfTurn)));
    return result;
  }

  /** The key of an earlier try at the very same message, so that sending it again starts no second run. */
  function keyFor(input: string, isDraftAlone: boolean): string {
    const { draft, files } = get();
    if (isDraftAlone) return draft.idempotencyKey ?? ports.newKey();
    if (lastTry?.input !== input || lastTry.files !== files) lastTry = { input, files, key: ports.newKey() };
    return lastTry.key;
  }

  /** Sends the draft, or in its place the text of a command's form. Tells whether the server took it. */
  async function send(filledText?: string, { dryRun }: { dryRun?: boolean } = {}): Promise<boolean> {
    const { draft, files, sessionId, startsAsRehearsal, planner } = get();
    const overrides = get().chosenOverrides ?? latestTurn(get())?.overrides;
    const input = (filledText ?? draft.text).trim();
    if (!hasSomethingToSend(get(), input) || !isReadyToSend(get())) return false;
    const form = planner && readArguments(argumentsOf(planner), draft.args, latestTurn(get())?.args);
    set({ argumentFaults: form?.faults });
    if (form?.faults.length) return false;
    if (!fitsOneRequest(input, files)) {
      set({ refusal: { code: "too_large", message: TOO_LARGE_TO_SEND } });
      return false;
    }
    const isDraftAlone = filledText === undefined && !files.length && !dryRun;
    const idempotencyKey = keyFor(JSON.stringify([input, form?.values, dryRun]), isDraftAlone);
    const kept = isDraftAlone ? { ...draft, idempotencyKey } : draft;
    const slot = draftSlot();
    // The saved copy stays until the server has the message.
    ports.saveDraft(slot, kept);
    set({ sending: input, draft: { text: "", args: draft.args }, refusal: undefined, fileRefusals: [] });

    const attachments = files.map(({ name, data }) => ({ name, data }));
    const rehearsal = (!sessionId && startsAsRehearsal) || undefined;
    const request = {
      playbook,
      input,
      sessionId,
      attachments,
      overrides,
      rehearsal,
      args: form?.values,
      dryRun,
    };
    const result = await ports.send(request, idempotencyKey);
    const typedSince = get().draft.text;
    if (!result.ok) {
      set({ sending: undefined, refusal: result.error });
      setDraft(typedSince ? { text: `${draft.text}\n${typedSince}`, args: draft.args } : kept);
      if (result.error.code === "session_busy") await catchUp();
      return false;
    }
    lastTry = undefined;
    detach(...files);
    const run = result.value;
    const turn = get().turns.get(run.runId) ?? newTurn(run);
    ports.saveDraft(slot, { text: "" });
    ports.saveOverrides(slot, undefined);
    set({ ...withTurns(get(), [turn]), sessionId: run.sessionId, sending: undefined });
    setDraft({ text: typedSince });
    const { chosenOverrides } = get();
    steering.chooseOverrides(chosenOverrides === overrides ? undefined : chosenOverrides);
    void followLatest();
    return true;
  }

  async function stop() {
    const turn = latestTurn(get());
    if (!turn) return;
    const result = await ports.stop(turn.runId);
    set({ refusal: result.ok ? undefined : result.error });
  }

  async function resume() {
    const turn = latestTurn(get());
    if (!turn || isBusy(get())) return;
    set({ isResuming: true, refusal: undefined });
    const result = await ports.resume(turn.runId);
    if (!result.ok) {
      set({ isResuming: false, refusal: result.error });
      return catchUp();
    }
    set({ ...withTurns(get(), [{ ...turn, status: "queued", error: null }]), isResuming: false });
    void followLatest();
  }

  /** The stream tells what comes of a decision, whoever made it. */
  async function decide(runId: string, approvalId: string, approve: boolean) {
    const result = await ports.decide(runId, approvalId, approve);
    if (!result.ok && result.error.code === "not_waiting") void catchUp();
    return result;
  }

  /** Starts listening, and gives the way to stop. The run itself belongs to the server and goes on. */
  function open() {
    isOpen = true;
    if (!get().draft.text) set({ draft: ports.loadDraft(draftSlot()) ?? { text: "" } });
    set({ chosenOverrides: get().chosenOverrides ?? ports.loadOverrides(draftSlot()) });
    void followLatest();
    void catchUp();
    return () => {
      isOpen = false;
      stopFollowing();
    };
  }

  const type = (text: string) => setDraft({ text, args: get().draft.args });
  return {
    store,
    open,
    catchUp,
    loadEarlier,
    type,
    attach,
    detach,
    send,
    stop,
    resume,
    decide,
    ...steering,
    ...controls,
  };
}
