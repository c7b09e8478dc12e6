import { log } from "../log/log";
import { type ErrorBody, isAppError, messageOf } from "../spec/app-error";

/** What a server action answers. A thrown error would reach the browser with its message hidden. */
export type ActionResult<Value> = { ok: true; value: Value } | { ok: false; error: ErrorBody };

/** The server answers an action with this as plain text, which Next throws in the browser. */
export const SIGNED_OUT: ErrorBody = {
  code: "unauthorized",
  message: "You are signed out. Sign in again in another tab, then try again. What you typed is still here.",
};

export function errorBodyOf(error: unknown): ErrorBody {
  if (isAppError(error)) {
    const { code, message, diagnostics, retryAfterSeconds } = error;
    return {
      code,
      message,
      ...(diagnostics && { diagnostics }),
      ...(retryAfterSeconds && { retryAfterSeconds }),
    };
  }
  log.error("A request hit an unexpected error", { error });
  return { code: "internal", message: "The server hit an unexpected error. Its log has the details." };
}

/** The body of every server action. */
export async function attempt<Value>(work: () => Promise<Value>): Promise<ActionResult<Value>> {
  try {
    return { ok: true, value: await work() };
  } catch (error) {
    return { ok: false, error: errorBodyOf(error) };
  }
}

/** For the browser: a call that never reached the server gets an error like any other. */
export function reach<Value>(call: Promise<ActionResult<Value>>): Promise<ActionResult<Value>> {
  const message =
    "The server did not answer. Check that it is running, then try again. What you typed is still here.";
  return call.catch((error: unknown) => ({
    ok: false,
    error: messageOf(error) === SIGNED_OUT.message ? SIGNED_OUT : { code: "unavailable", message },
  }));
}
