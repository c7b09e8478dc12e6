import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import path from "node:path";
import { ROOT } from "./paths.js";

/** A failure whose message says all there is to say. */
export class StepError extends Error {}

/** On stderr, since stdout may be a command's answer: that of `playbook run`, or of `npm pack`. */
export const say = (message) => console.error(`▸ ${message}`);

/** The `stdio` of a program that is part of the set-up, for the same reason. */
export const ONLY_STDERR = ["ignore", 2, 2];

/** Runs a script's body, and ends the process if it fails. */
export async function script(body) {
  try {
    return await body();
  } catch (error) {
    console.error(error instanceof StepError ? `✗ ${error.message}` : error);
    process.exit(1);
  }
}

const running = new Set();

// A program must not outlive the script that started it.
process.on("exit", () => {
  for (const child of running) child.kill();
});

/** Runs a program in the project's folder, showing its output. Rejects with `failure` unless it succeeds. */
export async function run(command, args, { failure, env, ...options }) {
  const child = spawn(command, args, {
    cwd: ROOT,
    stdio: ["ignore", "inherit", "inherit"],
    env: { ...process.env, NEXT_TELEMETRY_DISABLED: "1", ...env },
    ...options,
  });
  const stop = () => process.exit(1);
  process.once("SIGTERM", stop);
  running.add(child);
  try {
    const [code] = await once(child, "exit").catch((error) => {
      throw new StepError(`${failure} (${error.message})`);
    });
    if (code !== 0) throw new StepError(failure);
  } finally {
    running.delete(child);
    process.off("SIGTERM", stop);
  }
}

/** Runs an installed package's command with this Node, which needs no shell on any system. */
export function runPackage(name, command, args, options) {
  const folder = path.join(ROOT, "node_modules", name);
  const { bin } = JSON.parse(readFileSync(path.join(folder, "package.json"), "utf8"));
  return run(process.execPath, [path.join(folder, bin[command]), ...args], options);
}

export const runVitest = (args, { env, failure }) =>
  runPackage("vitest", "vitest", ["run", ...args], { env: { NODE_ENV: "test", ...env }, failure });
