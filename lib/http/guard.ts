import { isLoopback } from "../network/loopback";
import type { ErrorBody } from "../spec/app-error";
import { LIMITS, TOO_LARGE } from "../spec/limits";

export interface GuardedHeaders {
  host?: string;
  origin?: string;
  "content-length"?: string;
}

export interface GuardSettings {
  publicOrigin?: string;
  needsSignIn?: boolean;
}

export interface Refusal {
  status: 403 | 413;
  error: ErrorBody;
}

const HOST_AND_PORT = /^(?:\[(?<ipv6>[\da-f:.]+)\]|(?<name>[\w.-]+))(?::\d+)?$/i;

/**
 * Why a request may not be served, if it may not. The Host check stops DNS rebinding, and the Origin check
 * stops other sites, those on other local ports included, from acting through the user's browser. With sign-in
 * any Host will do, since a browser sends our cookie to no other site's name.
 */
export function refusalOf(headers: GuardedHeaders, settings: GuardSettings = {}): Refusal | undefined {
  const { publicOrigin, needsSignIn } = settings;
  const host = readHost(headers.host ?? "");
  if (!host || !(host.isLoopback || needsSignIn)) {
    return forbidden("The request's Host is not this machine. Open the app at localhost or 127.0.0.1.");
  }
  const { origin } = headers;
  // Behind a proxy the Host is the public name, whose plain http origin is not the app's.
  const directOrigin = host.isLoopback || !publicOrigin ? host.origin : undefined;
  if (origin !== undefined && origin !== directOrigin && origin !== publicOrigin) {
    return forbidden(
      "The request's Origin is not the app's own. Behind a proxy, set PLAYBOOK_PUBLIC_URL to the app's address.",
    );
  }
  if (Number(headers["content-length"]) > LIMITS.requestBytes) return { status: 413, error: TOO_LARGE };
  return undefined;
}

function readHost(host: string) {
  const parts = HOST_AND_PORT.exec(host)?.groups;
  const address = `http://${host}`;
  if (!parts || !URL.canParse(address)) return undefined;
  return { origin: new URL(address).origin, isLoopback: isLoopback(parts.ipv6 ?? parts.name ?? "") };
}

function forbidden(message: string): Refusal {
  return { status: 403, error: { code: "forbidden", message } };
}
