import type { Message } from "../../lib/engine/conversation";
import type { JournalRecord } from "../../lib/engine/entry";
import { type Entry, JOURNAL_VERSION } from "../../lib/engine/entry";
import type { TerminalStatus } from "../../lib/engine/outcome";

const MODELS = 5;
const TOOLS = 8;
const WORDS = `the of and to in that is for with as on report customer order review draft answer question team
  price delivery summary policy refund account weather release change request évidence Straße should would
  because however first second finally there their about which between estimate interest experience`.split(
  /\s+/,
);

let state = 1;
/** From 0 to 1, and the same in every run of the benchmark. */
export function random(): number {
  state = (state * 48_271) % 2_147_483_647;
  return state / 2_147_483_647;
}
export const below = (count: number) => Math.floor(random() * count);

const sentence = (words: number) => Array.from({ length: words }, () => WORDS[below(WORDS.length)]).join(" ");
/** From a quarter of a second to half a minute, so that it fills many buckets. */
const latency = () => Math.round(250 * 2 ** (3.5 * (random() + random())));

function statusOf(draw: number): TerminalStatus {
  if (draw < 0.92) return "completed";
  return draw < 0.98 ? "failed" : "cancelled";
}

/** A finished run of three to five agents in a row, of which one in four calls a tool. */
export function sampleRun(playbook: number, startedAt: number) {
  const input = sentence(18);
  const status = statusOf(random());
  const messages: Message[] = [{ role: "user", text: input }];
  const journal: JournalRecord[] = [];
  let at = startedAt;
  function add(entry: Entry, after = 0) {
    at += after;
    journal.push({ seq: journal.length + 1, at, entry });
  }

  add({ type: "run.created", version: JOURNAL_VERSION, pins: { revisionIds: [] } });
  add({ type: "run.started" });
  for (let index = 0; index < 3 + (playbook % 3); index++) {
    const label = `Agent ${index}`;
    const step = { stepId: `agent-${index}#0`, nodeId: `agent-${index}`, path: `agent-${index}#0` };
    const call = { ...step, path: `${step.path}/0`, model: `model-${(playbook + index) % MODELS}` };
    const parts = [{ type: "text" as const, text: sentence(40) }];
    const usage = { inputTokens: 200 + below(2000), outputTokens: 50 + below(100) };
    const cost = call.model === "model-0" ? undefined : usage.inputTokens / 1e6;
    add({ type: "step.started", ...step, nodeType: "agent", label, parentStepId: null });
    add({ type: "model.called", ...call, isRetry: false });
    add({ type: "model.replied", ...call, reply: { parts, cutOff: false, usage }, cost }, latency());
    if (random() < 0.25) {
      const use = { ...step, path: `${call.path}/0` };
      const tool = { callId: "call", name: `tool_${below(TOOLS)}` };
      add({ type: "tool.called", ...use, ...tool, arguments: "{}" });
      add({ type: "tool.started", ...use, isRepeatable: true });
      add(
        { type: "tool.answered", ...use, result: { ...tool, text: "ok", isError: random() < 0.05 } },
        latency(),
      );
    }
    add({ type: "step.ended", ...step, status: "completed" });
    messages.push({ role: "agent", ...step, label, parts, results: [] });
  }
  add({ type: "run.ended", status });
  return { input, journal, endedAt: at, result: { status, messages, output: "", keys: {} } };
}
