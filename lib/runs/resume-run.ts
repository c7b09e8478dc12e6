import { latestPins, type Pins } from "../engine/entry";
import { AppError } from "../spec/app-error";
import { idOf } from "../spec/resource";
import { insertRecords, readJournal } from "../store/journal";
import { readRevisions, readWithDependencies } from "../store/resources";
import { findLatestRun, requeueRun } from "../store/runs";
import type { Database } from "../store/tables";
import type { DefaultModelSource } from "../studio/default-model";
import { isResumable, type Run } from "./run";

/** Queues a stopped run again. Its journal stays, so the walk goes on from the step that did not finish. */
export async function resumeRun(db: Database, defaultModel: DefaultModelSource, { runId, sessionId }: Run) {
  await db.transaction().execute(async (transaction) => {
    const latest = (await findLatestRun(transaction, sessionId))?.run;
    if (latest?.runId !== runId) {
      throw new AppError(
        "not_resumable",
        "The conversation has moved on, and only its latest run can be resumed.",
      );
    }
    if (!isResumable(latest.status)) {
      const message = `This run is ${latest.status}. Only one that is paused, failed, timed out or cancelled can be resumed.`;
      throw new AppError("not_resumable", message);
    }
    const records = await readJournal(transaction, runId);
    const pins = await withTodaysModels(
      transaction,
      defaultModel,
      latestPins(records.map(({ entry }) => entry)),
    );
    await requeueRun(transaction, runId);
    await insertRecords(transaction, runId, [
      { seq: records.length + 1, at: Date.now(), entry: { type: "run.resumed", pins } },
    ]);
  });
}

/** A Model that has since been deleted stays as it was pinned. */
async function withTodaysModels(db: Database, source: DefaultModelSource, pins: Pins): Promise<Pins> {
  const pinned = await readRevisions(db, pins.revisionIds);
  const modelIds = pinned.map(({ resource }) => idOf(resource)).filter(({ kind }) => kind === "Model");
  const models = await readWithDependencies(db, modelIds);
  const today = new Map(models.map(({ resource, etag }) => [resource.metadata.name, etag]));
  const defaultModel = await source.read(db);
  return {
    revisionIds: pinned.map(
      ({ resource, etag }) => (resource.kind === "Model" && today.get(resource.metadata.name)) || etag,
    ),
    defaultModel: defaultModel ? { name: defaultModel.name, spec: defaultModel.spec } : pins.defaultModel,
  };
}
