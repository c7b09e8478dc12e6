import type { Attachment, Message } from "../engine/conversation";
import type { Entry } from "../engine/entry";
import { textOf } from "../engine/model-call";
import type { PlanRequest } from "../engine/plan-entry";
import type { SessionState, TurnSetup } from "../engine/turn";
import type { Run } from "../run-state/run";
import type { History } from "../runs/history";
import type { AttachedFile } from "../spec/attachment";
import type { TestTurn } from "../spec/test";
import { defaultExpectations } from "./expectations";
import { type Prompt, TextTable } from "./prompt";
import { byPath, exchangesIn } from "./recorded-calls";
import { NEW_SESSION, walkRecording } from "./walk-recording";

/** A run of a chat, with the playbook as it used it. */
export interface PastTurn {
  run: Pick<Run, "turn" | "status" | "input" | "overrides">;
  setup: Omit<TurnSetup, "session">;
  entries: readonly Entry[];
}

interface Recording {
  history?: History;
  turns: TestTurn[];
  texts: string[];
  /** One sentence for each turn of the chat that is not among `turns`. */
  leftOut: string[];
}

/** Walks the turns again, so that the prompts are those of a chat that has only the turns which are kept. */
export async function recordChat(
  chat: Iterable<PastTurn> | AsyncIterable<PastTurn>,
  earlier: Message[] = [],
): Promise<Recording> {
  const table = new TextTable();
  const turns: TestTurn[] = [];
  const leftOut: string[] = [];
  let session: SessionState = { ...NEW_SESSION, messages: earlier };

  for await (const { run, setup, entries } of chat) {
    if (run.status !== "completed") {
      leftOut.push(`Turn ${run.turn} is left out, since it did not complete.`);
      continue;
    }
    const prompts = new Map<string, Prompt>();
    const walked = await walkRecording(
      { ...setup, session },
      byPath(exchangesIn(entries)),
      (prompt, { path }) => prompts.set(path, prompt),
    );
    if (walked.result.status !== "completed") {
      const need = walked.result.error?.code.endsWith("_limit")
        ? "had to be resumed past a limit"
        : "goes on from a turn that is left out";
      leftOut.push(`Turn ${run.turn} is left out, since it ${need}.`);
      continue;
    }

    const calls = [...byPath(exchangesIn(walked.entries))].flatMap(([path, { step, node, ...answer }]) => {
      const prompt = prompts.get(path);
      return prompt ? { step, node, prompt: table.store(prompt), ...answer } : [];
    });
    const writtenKeys = walked.entries.flatMap(
      (entry) => (entry.type === "step.ended" && entry.outputKey) || [],
    );
    const { attachments } = setup.message;
    const { planning } = setup;
    turns.push({
      input: run.input,
      ...(attachments && { attachments: attachments.map(toFile) }),
      ...(Object.keys(run.overrides ?? {}).length > 0 && { overrides: run.overrides }),
      ...(planning && planFieldsOf(planning)),
      // A live planner writes another graph each time.
      expect: { ...defaultExpectations(walked.facts, writtenKeys), ...(planning && { route: undefined }) },
      calls,
    });
    session = walked.session;
  }
  const history = earlier.length ? earlier.map(toHistory) : undefined;
  return { history, turns, texts: table.texts, leftOut };
}

function toHistory(message: Message): History[number] {
  if (message.role === "agent") return { role: "assistant", text: textOf(message.parts) };
  const { role, text, attachments } = message;
  return { role, text, ...(attachments && { attachments: attachments.map(toFile) }) };
}

const toFile = (file: Attachment): AttachedFile =>
  "text" in file ? file : { name: file.name, data: file.data };

const planFieldsOf = ({ args, dryRun = false, plan }: PlanRequest) => ({
  args,
  dryRun,
  plan: plan?.assignments,
});
