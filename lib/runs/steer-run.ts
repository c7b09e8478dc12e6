import { steeringSchema } from "../run-state/control-requests";
import type { Run } from "../run-state/run";
import { AppError } from "../spec/app-error";
import { parseInput } from "../spec/parse-input";
import { addSteering } from "../store/controls";
import type { Database } from "../store/tables";
import { assertMessageFits } from "./queue-turn";

/** Stores a message for every op of a planned run that starts from now on. */
export async function steerRun(db: Database, run: Run, message: unknown): Promise<void> {
  const { text } = parseInput(steeringSchema, message);
  assertMessageFits(text);
  if (run.plan === undefined) {
    throw new AppError(
      "invalid",
      "Only a planned run can be steered. Stop this one, or wait for it, and send a message.",
    );
  }
  if (!(await addSteering(db, run.runId, text))) throw hasEnded();
}

export const hasEnded = () => new AppError("run_ended", "This run has ended. Send a new message instead.");
