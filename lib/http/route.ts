import type { ErrorCode } from "../spec/app-error";
import { errorBodyOf } from "./action-result";

const STATUSES: Record<ErrorCode, number> = {
  bad_request: 400,
  forbidden: 403,
  not_found: 404,
  already_exists: 409,
  in_use: 409,
  session_busy: 409,
  not_resumable: 409,
  not_waiting: 409,
  stale: 412,
  too_large: 413,
  invalid: 422,
  cannot_run: 422,
  internal: 500,
  unavailable: 503,
};

/** The wrapper of every route handler: it hands over the address's parameters, and turns errors into answers. */
export function route<Params = Record<string, never>>(
  handle: (request: Request, params: Params) => Promise<Response>,
) {
  return async (request: Request, context: { params: Promise<Params> }): Promise<Response> => {
    try {
      return await handle(request, await context.params);
    } catch (thrown) {
      const error = errorBodyOf(thrown);
      return Response.json({ error }, { status: STATUSES[error.code] });
    }
  };
}
