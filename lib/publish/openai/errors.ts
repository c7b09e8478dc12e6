import type { ErrorBody, ErrorCode } from "../../spec/app-error";
import { formatPath } from "../../spec/diagnostic";

export const OPENAI_ROOT = "/api/openai";

/** The official clients would otherwise send a failed request twice more, and pay for a whole run each time. */
export const NO_RETRY = { "x-should-retry": "false" };

export interface Fault {
  status: number;
  code: string;
  message: string;
  param?: string;
}

/** Any other refusal is a 400. */
const STATUSES: Partial<Record<ErrorCode, number>> = {
  forbidden: 403,
  not_found: 404,
  too_large: 413,
  internal: 500,
  unavailable: 503,
};

export function faultOf({ code, message, diagnostics }: ErrorBody): Fault {
  // The diagnostics of a playbook that cannot run point into the playbook, and not into the request.
  const path = code === "invalid" ? diagnostics?.[0]?.path : undefined;
  return { status: STATUSES[code] ?? 400, code, message, param: (path && formatPath(path)) || undefined };
}

export function openAiError({ status, code, message, param }: Fault) {
  const type = status >= 500 ? "server_error" : "invalid_request_error";
  return { error: { message, type, param: param ?? null, code } };
}

export function errorResponse(fault: Fault, headers?: Record<string, string>): Response {
  return Response.json(openAiError(fault), { status: fault.status, headers: { ...NO_RETRY, ...headers } });
}

export const isOpenAiAddress = (address: string) =>
  `${address.split("?", 1)[0]}/`.startsWith(`${OPENAI_ROOT}/`);
