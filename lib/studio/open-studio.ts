import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { sql } from "kysely";
import { createModelCaller } from "../models/call-model";
import { LiveRuns } from "../runs/live-runs";
import { Worker, type WorkerOptions } from "../runs/worker";
import { openCipher } from "../store/encryption-key";
import { openDatabase } from "../store/open-database";
import { createSecretStore } from "../store/secret-store";
import { openTracing } from "../telemetry/tracing";
import { McpPool } from "../tools/mcp/pool";
import { addExamples } from "./add-examples";
import { createCatalog } from "./catalog";
import { defaultModelSource } from "./default-model";
import { createDrafting } from "./drafting";
import { Housekeeping } from "./housekeeping";
import { type Environment, readModelEnvironment } from "./model-environment";
import { createModels, modelKeysFrom } from "./models";
import { createPinning } from "./pinning";
import { createRuns } from "./runs";
import { createSessions } from "./sessions";
import type { Studio } from "./studio";
import { createTests } from "./tests";
import { createTools } from "./tools";
import { createTransfer } from "./transfer";

export interface StudioOptions extends WorkerOptions {
  env: Environment;
  /** Its playbooks fill a new catalog. */
  examplesDir?: string;
}

/** Opens the data folder, and unless it is a guest there, goes on with whatever runs were unfinished in it. */
export async function openStudio({ env, examplesDir, ...role }: StudioOptions): Promise<Studio> {
  const environment = readModelEnvironment(env);
  const dataDir = pathOf(env.PLAYBOOK_DATA_DIR) ?? join(homedir(), ".playbook-studio");
  const configPath = pathOf(env.PLAYBOOK_CONFIG) ?? join(dataDir, "config.json");
  const url = env.PLAYBOOK_DATABASE_URL?.trim();
  const db = await openDatabase(dataDir, url);
  const key = { dataDir, given: env.PLAYBOOK_ENCRYPTION_KEY?.trim(), isShared: Boolean(url) };
  const cipher = await openCipher(db, key).catch(async (error: unknown) => {
    await db.destroy();
    throw error;
  });
  const secrets = createSecretStore(db, cipher);
  if (examplesDir) await addExamples(db, examplesDir);

  const defaultModel = defaultModelSource(environment);
  const modelKeys = modelKeysFrom(secrets, environment);
  const callModel = createModelCaller(modelKeys);
  const live = new LiveRuns();
  const pool = new McpPool({ secrets, configPath });
  const tracing = await openTracing(env);
  const worker = new Worker({ db, live, callModel, pool, tracing }, role);
  worker.start();
  const housekeeping = new Housekeeping(db);
  if (!role.isGuest) housekeeping.start();

  const catalog = createCatalog(db, defaultModel);
  const runs = createRuns({ db, live }, worker, defaultModel);
  return {
    catalog,
    transfer: createTransfer(db, defaultModel, secrets),
    secrets: { list: secrets.list, put: secrets.put, remove: secrets.remove },
    models: createModels(db, defaultModel, environment, modelKeys),
    tools: createTools(catalog, pool, configPath),
    runs,
    sessions: createSessions(db, housekeeping),
    tests: createTests(db, defaultModel, catalog, runs),
    draftPlaybook: createDrafting(db, defaultModel, callModel),
    pinPlan: createPinning(db, runs),
    async checkHealth() {
      await sql`select 1 from settings limit 1`.execute(db);
    },
    async close() {
      await worker.close();
      await housekeeping.close();
      await Promise.all([pool.close(), tracing?.close()]);
      await db.destroy();
    },
  };
}

function pathOf(setting: string | undefined): string | undefined {
  const given = setting?.trim();
  // No shell expands "~" in a service file or a quoted value.
  return given ? resolve(given.replace(/^~(?=$|[\\/])/, homedir)) : undefined;
}
