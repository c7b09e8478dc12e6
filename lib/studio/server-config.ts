import { isLoopback } from "../http/loopback";
import { AppError } from "../spec/app-error";

export interface ServerConfig {
  host: string;
  /** 0 asks for any free port. */
  port: number;
  /** The app's origin behind a proxy. */
  publicOrigin?: string;
}

type Environment = Record<string, string | undefined>;

const DEFAULT_HOST = "127.0.0.1";
const DEFAULT_PORT = 3000;
const HIGHEST_PORT = 65_535;

/** Reads where to listen. A variable that is empty counts as not set. */
export function readServerConfig(env: Environment): ServerConfig {
  checkAuth(env.PLAYBOOK_AUTH?.trim());
  return {
    host: readHost(env.PLAYBOOK_HOST?.trim()),
    port: readPort(env.PORT?.trim()),
    publicOrigin: readPublicOrigin(env.PLAYBOOK_PUBLIC_URL?.trim()),
  };
}

function checkAuth(text?: string): void {
  if (!text || text === "none") return;
  throw new AppError(
    "invalid",
    `PLAYBOOK_AUTH is "${text}", but this version has no sign-in. Unset it, or set it to "none".`,
  );
}

function readHost(text?: string): string {
  if (!text) return DEFAULT_HOST;
  const host = text.replace(/^\[(.*)\]$/, "$1");
  if (isLoopback(host)) return host;
  throw new AppError(
    "invalid",
    `PLAYBOOK_HOST is "${text}", but without sign-in the app listens on loopback only: anyone who could ` +
      `reach it could spend your model keys. Unset it, or set it to ${DEFAULT_HOST}, ::1 or localhost.`,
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
