import { createHash } from "node:crypto";
import { v7 as newId } from "uuid";
import * as z from "zod";
import type { UserMessage } from "../engine/conversation";
import { JOURNAL_VERSION, type Pins } from "../engine/entry";
import { AppError } from "../spec/app-error";
import { expandCommand } from "../spec/commands";
import { blocksRunning } from "../spec/diagnostic";
import { LIMITS } from "../spec/limits";
import { parseInput, summarise } from "../spec/parse-input";
import { commandsOf } from "../spec/playbook-commands";
import { insertRecords } from "../store/journal";
import { findLatestRun, findRunByKey, type Idempotency, insertRun } from "../store/runs";
import { recordTurn } from "../store/sessions";
import type { Database } from "../store/tables";
import type { DefaultModelSource } from "../studio/default-model";
import { loadPlaybook } from "../studio/load-playbook";
import { attachmentSchema, readAttachment, summaryOf } from "./attachments";
import type { Run } from "./run";

const requestSchema = z
  .strictObject({
    playbook: z.string().min(1),
    input: z.string(),
    sessionId: z.string().nullish(),
    attachments: z.array(attachmentSchema).max(LIMITS.attachments).nullish(),
  })
  .refine((request) => request.input.trim() || request.attachments?.length, {
    path: ["input"],
    error: "write a message",
  });

type RunRequest = z.infer<typeof requestSchema>;

const hash = (text: string) => createHash("sha256").update(text).digest("hex");

/** Checks the saved playbook and queues a run of it. All of it is one transaction. */
export async function startRun(
  db: Database,
  defaultModel: DefaultModelSource,
  input: unknown,
  idempotencyKey?: string,
): Promise<{ run: Run; isNew: boolean }> {
  const request = parseInput(requestSchema, input);
  if (Buffer.byteLength(request.input) > LIMITS.messageBytes) {
    throw new AppError("too_large", "The message is over the limit of 1 MB. Send a shorter one.");
  }
  const attachments = (request.attachments ?? []).map(readAttachment);
  const idempotency = idempotencyKey
    ? {
        key: hash(idempotencyKey),
        requestHash: hash(
          JSON.stringify([request.playbook, request.input, request.sessionId, request.attachments]),
        ),
      }
    : undefined;

  return db.transaction().execute(async (transaction) => {
    const repeated = idempotency && (await findRepeated(transaction, idempotency));
    if (repeated) return { run: repeated, isNew: false };

    const { pins, commands } = await pinPlaybook(transaction, defaultModel, request.playbook);
    const text = expandCommand(request.input, commands);
    if (!text.trim() && !attachments.length)
      throw new AppError("invalid", "This command needs some text after it.");
    const previous = await previousTurn(transaction, request);
    const ids = { runId: newId(), sessionId: previous?.run.sessionId ?? newId() };
    const { playbook, input: typed } = request;
    const message: UserMessage = { role: "user", text, ...(attachments.length && { attachments }) };
    const shown = {
      input: typed,
      ...(text !== typed && { expandedInput: text }),
      attachments: attachments.map(summaryOf),
    };
    await recordTurn(transaction, { ...ids, playbook, input: typed.trim() || (attachments[0]?.name ?? "") });
    const run = await insertRun(transaction, { ...ids, playbook, shown, message }, previous, idempotency);
    const entry = { type: "run.created", version: JOURNAL_VERSION, pins } as const;
    await insertRecords(transaction, run.runId, [{ seq: 1, at: Date.now(), entry }]);
    return { run, isNew: true };
  });
}

async function findRepeated(db: Database, { key, requestHash }: Idempotency): Promise<Run | undefined> {
  const earlier = await findRunByKey(db, key);
  if (!earlier || earlier.requestHash === requestHash) return earlier?.run;
  throw new AppError("invalid", "This Idempotency-Key was already used for another request. Use a new key.");
}

async function pinPlaybook(db: Database, source: DefaultModelSource, name: string) {
  const { playbook, catalog, stored, defaultModel, diagnostics } = await loadPlaybook(db, source, name);
  const obstacles = diagnostics.filter(blocksRunning);
  if (obstacles.length)
    throw new AppError("cannot_run", `This playbook cannot run. ${summarise(obstacles)}`, diagnostics);
  const pins: Pins = {
    revisionIds: stored.map(({ etag }) => etag),
    defaultModel: defaultModel && { name: defaultModel.name, spec: defaultModel.spec },
  };
  return { pins, commands: commandsOf(playbook, catalog) };
}

async function previousTurn(db: Database, { sessionId, playbook }: RunRequest) {
  if (!sessionId) return undefined;
  const previous = await findLatestRun(db, sessionId);
  if (!previous) throw new AppError("not_found", `There is no session "${sessionId}". Start a new one.`);
  if (previous.run.playbook !== playbook) {
    const message = `This session belongs to the playbook "${previous.run.playbook}". Start a new one for "${playbook}".`;
    throw new AppError("invalid", message);
  }
  if (!previous.run.terminal) {
    const state =
      previous.run.status === "waiting"
        ? "waiting for an approval. Decide it"
        : "still answering. Wait for it";
    throw new AppError("session_busy", `This session is ${state}, or stop its run.`);
  }
  return previous;
}
