import { setMaxListeners } from "node:events";
import { setTimeout as delay } from "node:timers/promises";
import type { UserMessage } from "../engine/conversation";
import type { Decisions } from "../engine/decisions";
import { latestPins } from "../engine/entry";
import { Journal } from "../engine/journal";
import type { CallModel } from "../engine/model-call";
import { Halt } from "../engine/outcome";
import { runTurn } from "../engine/run-turn";
import type { Effects, SessionState, TurnResult } from "../engine/turn";
import { messageOf } from "../spec/app-error";
import { DEFAULTS, LIMITS } from "../spec/limits";
import { readJournal } from "../store/journal";
import type { Claim } from "../store/leases";
import { readSessionBefore } from "../store/runs";
import type { McpPool } from "../tools/mcp/pool";
import { openToolbox } from "../tools/toolbox";
import type { RunSource } from "./follow-run";
import { readPinned } from "./pins";
import { StoredJournal } from "./stored-journal";

export interface RunHost extends RunSource {
  callModel: CallModel;
  pool: McpPool;
}

/** How the worker reaches a walk that is under way. */
export interface Handle {
  stop: AbortController;
  decisions: Decisions;
}

/** Carries a claimed run on from wherever its journal ends. Rejects when the run is left unfinished. */
export async function executeRun(host: RunHost, claim: Claim, { stop, decisions }: Handle): Promise<void> {
  const { db, live, callModel } = host;
  const { signal } = stop;
  // Every parallel branch listens.
  setMaxListeners(0, signal);

  const records = await readJournal(db, claim.runId);
  const entries = records.map(({ entry }) => entry);
  const session = await readSessionBefore(db, claim.sessionId, claim.turn);

  const run = live.open(claim.runId, records);
  const writer = new StoredJournal(db, claim, run, (error) => stop.abort(error));
  const wasUnderWay = entries.findLast(({ type }) => type.startsWith("run."))?.type === "run.started";
  if (!wasUnderWay) writer.append({ type: "run.started" });
  const effects: Omit<Effects, "toolsFor"> = {
    decisions,
    journal: new Journal(entries, writer),
    callModel,
    sleep,
    onDelta: (step, type, text) => run.addDelta(step, type, text),
    signal,
  };

  let timer: NodeJS.Timeout | undefined;
  try {
    const pinned = await readPinned(db, latestPins(entries));
    const { playbook, catalog } = pinned;
    timer = limitTime(stop, playbook.spec.limits?.timeoutSeconds ?? DEFAULTS.timeoutSeconds, claim.activeMs);
    const toolsFor = openToolbox(playbook, catalog, pinned.isRehearsal ? undefined : host.pool);
    const setup = { ...pinned, session, message: claim.message };
    const result = await runTurn(setup, { ...effects, toolsFor }).catch((error: unknown) => {
      if (signal.aborted) throw error;
      return brokenTurn(session, claim.message, error);
    });
    await writer.end(result);
  } finally {
    clearTimeout(timer);
    await writer.flush().catch(() => undefined);
    live.close(claim.runId);
  }
}

function sleep(milliseconds: number, signal: AbortSignal): Promise<void> {
  const bounded = Math.min(milliseconds, LIMITS.seconds * 1000);
  return delay(bounded, undefined, { signal }).catch(() => signal.throwIfAborted());
}

function limitTime(stop: AbortController, seconds: number, usedMs: number) {
  const message = `The run passed its limit of ${seconds} ${seconds === 1 ? "second" : "seconds"}. Resume it, or raise the playbook's limits.timeoutSeconds.`;
  const timeOut = () => stop.abort(new Halt("timed_out", { code: "timeout", message }));
  return setTimeout(timeOut, Math.max(0, seconds * 1000 - usedMs));
}

/** A walk that cannot even begin ends the run, which would otherwise be adopted again for ever. */
function brokenTurn(session: SessionState, message: UserMessage, error: unknown): TurnResult {
  console.error(error);
  return {
    ...session,
    messages: [message],
    status: "failed",
    output: "",
    error: { code: "internal", message: messageOf(error) },
  };
}
