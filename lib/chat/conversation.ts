import { createStore } from "zustand/vanilla";
import { isResumable, isTerminal } from "../runs/run";
import type { ErrorBody } from "../spec/app-error";
import type { Turn } from "../studio/studio";
import { followRun } from "./follow-run";
import type { ChatPorts, Draft } from "./ports";
import { newTurn, type TurnView, viewOfTurn } from "./turn-view";
import { describeEnd } from "./wording";

export interface ConversationState {
  playbook: string;
  /** Absent until the first message is accepted. */
  sessionId?: string;
  /** Its playbook is gone. */
  isReadOnly?: boolean;
  /** Oldest first. */
  runIds: readonly string[];
  turns: ReadonlyMap<string, TurnView>;
  draft: Draft;
  /** A message on its way to the server. */
  sending?: string;
  isResuming: boolean;
  isReconnecting: boolean;
  /** Why the last thing that the person asked for did not happen, or why a message would be refused. */
  refusal?: ErrorBody;
  /** For screen readers: how the run that was being followed ended. */
  announcement: string;
}

export type Conversation = ReturnType<typeof createConversation>;

export const latestTurn = ({ runIds, turns }: ConversationState) => turns.get(runIds.at(-1) ?? "");

export function isRunning(state: ConversationState): boolean {
  const turn = latestTurn(state);
  return turn !== undefined && !isTerminal(turn.status);
}

export const isBusy = (state: ConversationState) =>
  state.sending !== undefined || state.isResuming || isRunning(state);

export function canResume(state: ConversationState, runId: string): boolean {
  const turn = latestTurn(state);
  return turn?.runId === runId && isResumable(turn.status) && !state.isReadOnly && !state.sending;
}

function withTurns(state: Pick<ConversationState, "runIds" | "turns">, changed: TurnView[]) {
  const turns = new Map(state.turns);
  for (const turn of changed) turns.set(turn.runId, turn);
  if (turns.size === state.turns.size) return { turns, runIds: state.runIds };
  const oldestFirst = [...turns.values()].sort((a, b) => a.createdAt.localeCompare(b.createdAt));
  return { turns, runIds: oldestFirst.map(({ runId }) => runId) };
}

export interface ConversationStart
  extends Pick<ConversationState, "playbook" | "sessionId" | "isReadOnly" | "refusal"> {
  turns?: Turn[];
}

/** One chat's state and all that can be done to it. It knows nothing of the address bar or of React. */
export function createConversation({ turns = [], ...start }: ConversationStart, ports: ChatPorts) {
  const store = createStore<ConversationState>(() => ({
    ...start,
    ...withTurns({ runIds: [], turns: new Map() }, turns.map(viewOfTurn)),
    draft: { text: "" },
    isResuming: false,
    isReconnecting: false,
    announcement: "",
  }));
  const { getState: get, setState: set } = store;
  const { playbook } = start;
  const showTurn = (turn: TurnView) => set(withTurns(get(), [turn]));
  const draftSlot = () => `${playbook}/${get().sessionId ?? "new"}`;
  let isOpen = false;
  let following: AbortController | undefined;

  function setDraft(draft: Draft) {
    set({ draft });
    ports.saveDraft(draftSlot(), draft);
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
    // Only the latest run can still change.
    const result = await ports.loadTurns(sessionId, Math.max(0, runIds.length - 1));
    if (!result.ok) {
      const isGone = result.error.code === "not_found";
      if (isGone) stopFollowing();
      if (isGone || !runIds.length) set({ refusal: result.error });
      return;
    }
    const known = get().turns;
    const newer = result.value
      .map(viewOfTurn)
      .filter((turn) => turn.lastEventId > (known.get(turn.runId)?.lastEventId ?? -1));
    if (!newer.length) return;
    set(withTurns(get(), newer));
    void followLatest();
  }

  async function send() {
    const { draft, sessionId } = get();
    const input = draft.text.trim();
    if (!input || isBusy(get())) return;
    const idempotencyKey = draft.idempotencyKey ?? ports.newKey();
    const slot = draftSlot();
    // The saved copy stays until the server has the message.
    ports.saveDraft(slot, { ...draft, idempotencyKey });
    set({ sending: input, draft: { text: "" }, refusal: undefined });

    const result = await ports.send({ playbook, input, sessionId }, idempotencyKey);
    const typedSince = get().draft.text;
    if (!result.ok) {
      set({ sending: undefined, refusal: result.error });
      setDraft(typedSince ? { text: `${draft.text}\n${typedSince}` } : { ...draft, idempotencyKey });
      if (result.error.code === "session_busy") await catchUp();
      return;
    }
    const run = result.value;
    const turn = get().turns.get(run.runId) ?? newTurn(run);
    ports.saveDraft(slot, { text: "" });
    set({ ...withTurns(get(), [turn]), sessionId: run.sessionId, sending: undefined });
    setDraft({ text: typedSince });
    void followLatest();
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

  /** Starts listening, and gives the way to stop. The run itself belongs to the server and goes on. */
  function open() {
    isOpen = true;
    if (!get().draft.text) set({ draft: ports.loadDraft(draftSlot()) ?? { text: "" } });
    void followLatest();
    void catchUp();
    return () => {
      isOpen = false;
      stopFollowing();
    };
  }

  return { store, open, catchUp, send, stop, resume, type: (text: string) => setDraft({ text }) };
}
