import type { StepEntry } from "../engine/entry";
import { failure } from "../engine/outcome";
import { readAttachment } from "../runs/attachments";
import { messagesOf } from "../runs/history";
import type { Pinned } from "../runs/pins";
import { readPlanRequest } from "../runs/plan-request";
import { compose } from "../runs/queue-turn";
import { isSameJson } from "../spec/json";
import type { Overrides } from "../spec/overrides";
import type { RecordedCall, Test } from "../spec/test";
import { checkExpectations } from "./expectations";
import { firstChange, type PromptDifference } from "./first-change";
import { formatPrompt, readPrompt } from "./prompt";
import { byPath, prepare } from "./recorded-calls";
import type { Findings, TestProgress } from "./result";
import { NEW_SESSION, walkRecording } from "./walk-recording";

/** The playbook as it now is, under a turn's overrides. */
export type ReadPlaybook = (overrides?: Overrides) => Promise<Pinned>;

interface Replay {
  findings: Findings;
  /** For each turn that was reached, the calls whose prompts still match, as a live run takes them. */
  reusable: StepEntry[][];
}

/** Walks the turns over their recorded replies, up to the first that departs from its recording. */
export async function* replayTest(
  { spec: { history = [], turns, texts = [] } }: Test,
  readPlaybook: ReadPlaybook,
): AsyncGenerator<TestProgress, Replay> {
  const findings: Findings = { turns: [], calls: { live: 0, recorded: 0 } };
  const reusable: StepEntry[][] = [];
  let session = NEW_SESSION;

  for (const [index, { input, attachments, overrides, expect, calls = [], ...asked }] of turns.entries()) {
    const turn = index + 1;
    yield { type: "progress", turn, turns: turns.length };
    const pinned = await readPlaybook(overrides);
    if (turn === 1) session = { ...session, messages: messagesOf(history, pinned.playbook) };
    const { message } = compose(pinned, input, attachments?.map(readAttachment));
    const recorded = byPath(calls);
    const matched = new Map<string, RecordedCall>();
    const differences = new Map<string, PromptDifference>();

    const walked = await walkRecording(
      { ...pinned, session, message, planning: readPlanRequest(pinned.playbook, asked) },
      recorded,
      (prompt, { step, path }) => {
        const call = recorded.get(path);
        const before = call && readPrompt(call.prompt, texts);
        if (call && isSameJson(before, prompt)) return matched.set(path, call);
        differences.set(step.stepId, {
          before: before ? formatPrompt(before) : "",
          after: formatPrompt(prompt),
        });
        throw failure("model_error", step.nodeId, "This prompt has no recorded reply.");
      },
    );
    reusable.push(prepare(matched));
    findings.calls.recorded += matched.size;

    const change = firstChange(calls, walked.entries, differences);
    if (change) return { findings: { ...findings, change: { turn, ...change } }, reusable };
    const { error, output } = walked.result;
    if (error) return { findings: { ...findings, error }, reusable };
    findings.turns.push({ turn, output, checks: checkExpectations(expect, walked.facts) });
    session = walked.session;
  }
  return { findings, reusable };
}
