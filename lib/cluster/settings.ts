import { AppError } from "../spec/app-error";

type Environment = Record<string, string | undefined>;

const DEFAULT_CAPACITY = 1000;
const MOST_RUNS = 10_000;
/** With the time that closing takes, it fits the ten seconds that Docker allows by default. */
const DEFAULT_DRAIN_SECONDS = 8;
const LONGEST_DRAIN_SECONDS = 3600;

export interface ClusterSettings {
  redisUrl?: string;
  /** The most runs that this process carries out at once. */
  capacity: number;
}

/** A variable that is empty counts as not set. */
export function readClusterSettings(env: Environment): ClusterSettings {
  return {
    redisUrl: readRedisUrl(env),
    capacity: readWholeNumber(env, "PLAYBOOK_WORKER_RUNS", MOST_RUNS) ?? DEFAULT_CAPACITY,
  };
}

export function readDrainMs(env: Environment): number {
  const seconds = readWholeNumber(env, "PLAYBOOK_DRAIN_SECONDS", LONGEST_DRAIN_SECONDS);
  return (seconds ?? DEFAULT_DRAIN_SECONDS) * 1000;
}

function readWholeNumber(env: Environment, name: string, most: number): number | undefined {
  const text = env[name]?.trim();
  if (!text) return undefined;
  if (/^\d+$/.test(text) && Number(text) <= most) return Number(text);
  throw new AppError("invalid", `${name} is "${text}". Set it to a whole number from 0 to ${most}.`);
}

function readRedisUrl(env: Environment): string | undefined {
  const url = env.PLAYBOOK_REDIS_URL?.trim();
  if (!url) return undefined;
  if (!env.PLAYBOOK_DATABASE_URL?.trim()) {
    throw new AppError(
      "invalid",
      "PLAYBOOK_REDIS_URL needs PLAYBOOK_DATABASE_URL too: Redis only carries messages between replicas, and their data is in PostgreSQL. Set both, or neither.",
    );
  }
  if (isRedisUrl(url)) return url;
  // The address may hold a password, so it is not quoted.
  throw new AppError(
    "invalid",
    "PLAYBOOK_REDIS_URL must look like redis://USER:PASSWORD@HOST:6379/0, or rediss:// for TLS, with special characters %-escaped.",
  );
}

function isRedisUrl(text: string): boolean {
  try {
    const { hostname, pathname, username, password } = new URL(text);
    decodeURIComponent(username + password);
    return /^rediss?:\/\//.test(text) && hostname !== "" && /^\/?\d*$/.test(pathname);
  } catch {
    return false;
  }
}
