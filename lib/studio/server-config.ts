import { isLoopback } from "../network/loopback";
import { AppError } from "../spec/app-error";
import type { Environment } from "../spec/environment";
import { readCount } from "../spec/environment";

export interface ServerConfig {
  host: string;
  /** 0 asks for any free port. */
  port: number;
  /** The app's origin behind a proxy. */
  publicOrigin?: string;
  needsSignIn: boolean;
  /** How many proxies stand before the app, each adding to X-Forwarded-For. */
  proxies: number;
}

const DEFAULT_HOST = "127.0.0.1";
const DEFAULT_PORT = 3000;
const HIGHEST_PORT = 65_535;

/** Reads where to listen. A variable that is empty counts as not set. */
export function readServerConfig(env: Environment): ServerConfig {
  const host = env.PLAYBOOK_HOST?.trim().replace(/^\[(.*)\]$/, "$1") || DEFAULT_HOST;
  return {
    host,
    port: readPort(env.PORT?.trim()),
    publicOrigin: readPublicOrigin(env.PLAYBOOK_PUBLIC_URL?.trim()),
    needsSignIn: readAuth(env.PLAYBOOK_AUTH?.trim(), host),
    proxies: readCount(env, "PLAYBOOK_PROXIES", 0) ?? 0,
  };
}

/** Where people reach the app, as far as it can tell. */
export function originOfApp({ host, port, publicOrigin }: ServerConfig): string {
  const name = host === "0.0.0.0" || host === "::" ? "localhost" : host;
  return publicOrigin ?? new URL(`http://${name.includes(":") ? `[${name}]` : name}:${port}`).origin;
}

/** A proxy on this machine passes everyone on as if they were local. Setting PLAYBOOK_AUTH says that it is meant. */
export function isOpenByAccident(env: Environment): boolean {
  const { publicOrigin, needsSignIn } = readServerConfig(env);
  if (needsSignIn || !publicOrigin || env.PLAYBOOK_AUTH?.trim()) return false;
  return !isLoopback(new URL(publicOrigin).hostname.replace(/^\[|\]$/g, ""));
}

function readAuth(text: string | undefined, host: string): boolean {
  if (!text) return !isLoopback(host);
  if (text === "required") return true;
  if (text !== "none")
    throw new AppError("invalid", `PLAYBOOK_AUTH is "${text}". Set it to "required" or "none".`);
  if (isLoopback(host)) return false;
  throw new AppError(
    "invalid",
    `PLAYBOOK_HOST is "${host}", but without sign-in the app listens on loopback only: anyone who could ` +
      `reach it could spend your model keys. Unset PLAYBOOK_AUTH, or set PLAYBOOK_HOST to ${DEFAULT_HOST}.`,
  );
}

function readPort(text?: string): number {
  if (!text) return DEFAULT_PORT;
  if (/^\d+$/.test(text) && Number(text) <= HIGHEST_PORT) return Number(text);
  throw new AppError("invalid", `PORT is "${text}". Set it to a whole number from 0 to ${HIGHEST_PORT}.`);
}

function readPublicOrigin(text?: string): string | undefined {
  if (!text) return undefined;
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return new URL(text).origin;
  throw new AppError(
    "invalid",
    `PLAYBOOK_PUBLIC_URL is "${text}". Set it to a full address, such as https://studio.example.com.`,
  );
}
