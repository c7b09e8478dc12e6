import { type CallModel, ModelError, type ModelRequest, textOf } from "../engine/model-call";
import { createModelCaller } from "../models/call-model";
import { isAppError } from "../spec/app-error";
import { diagnose } from "../spec/diagnose";
import { baseUrlOf, type ModelSpec } from "../spec/model";
import { summarise } from "../spec/parse-input";
import { findResource } from "../store/resources";
import type { SecretStore } from "../store/secret-store";
import { writeSetting } from "../store/settings";
import type { Database } from "../store/tables";
import type { DefaultModelSource } from "./default-model";
import { notFound } from "./load-playbook";
import type { ModelEnvironment } from "./model-environment";
import type { ConnectionTest, Models } from "./studio";

/** A local server may have to load the model first. */
const TEST_SECONDS = 60;
const TEST_REQUEST: ModelRequest = {
  system: "",
  messages: [{ role: "user", text: "Reply with the single word OK." }],
  tools: [],
  arguments: { max_tokens: 64 },
};

/** Calls models with whichever key may go to their address: the Model's own secret, or the environment's. */
export function modelCallerWith(secrets: SecretStore, environment: ModelEnvironment): CallModel {
  return createModelCaller({
    async keyFor(spec) {
      if (!spec.secret) return environment.keyFor(spec);
      return secrets.reveal(spec.secret, baseUrlOf(spec)).catch((error: unknown) => {
        throw isAppError(error) ? new ModelError(error.message) : error;
      });
    },
  });
}

export function createModels(
  db: Database,
  defaultModel: DefaultModelSource,
  environment: ModelEnvironment,
  callModel: CallModel,
): Models {
  return {
    getDefault: () => defaultModel.read(db),
    environmentKeys: () => environment.keyVariables,

    setDefault: (name) =>
      db.transaction().execute(async (transaction) => {
        if (!(await findResource(transaction, "Model", name))) throw notFound({ kind: "Model", name });
        await writeSetting(transaction, "defaultModel", name);
      }),

    async test(spec, key) {
      const problems = diagnose({ kind: "Model", metadata: { name: "test" }, spec });
      if (problems.length) return { ok: false, message: summarise(problems) };
      const typedKey = key?.trim();
      const call = typedKey ? createModelCaller({ keyFor: async () => typedKey }) : callModel;
      return testConnection(call, spec as ModelSpec);
    },
  };
}

async function testConnection(callModel: CallModel, spec: ModelSpec): Promise<ConnectionTest> {
  const started = performance.now();
  const signal = AbortSignal.timeout(TEST_SECONDS * 1000);
  try {
    const { parts } = await callModel(spec, TEST_REQUEST, { signal, onDelta() {} });
    return { ok: true, reply: textOf(parts).trim(), milliseconds: Math.round(performance.now() - started) };
  } catch (error) {
    if (signal.aborted)
      return { ok: false, message: `The model did not answer within ${TEST_SECONDS} seconds.` };
    if (error instanceof ModelError) return { ok: false, message: error.message };
    throw error;
  }
}
