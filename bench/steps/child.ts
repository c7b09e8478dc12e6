// Calling functions in another process.

import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { inspect } from "node:util";

const CALL_LIMIT_MS = 10 * 60_000;

type Functions = Record<string, (argument: never) => unknown>;

/** In the child. It may offer several sets, and it ends with its parent. */
export function offer(functions: Functions): void {
  process.on("disconnect", () => process.exit());
  process.on("message", async ({ name, argument }: { name: string; argument: never }) => {
    if (!(name in functions)) return;
    try {
      process.send?.({ result: await functions[name]?.(argument) });
    } catch (error) {
      process.send?.({ error: inspect(error) });
    }
  });
}

/** In the parent, which makes one call at a time. */
export class Child<Offered extends Functions> {
  private readonly process: ChildProcess;
  private readonly ended: Promise<never>;
  private output = "";

  constructor(file: string, options: { env: Record<string, string>; cwd?: string; execArgv?: string[] }) {
    this.process = fork(file, { ...options, silent: true });
    for (const stream of [this.process.stdout, this.process.stderr]) {
      stream?.setEncoding("utf8").on("data", (text) => {
        this.output = (this.output + text).slice(-4000);
      });
    }
    this.ended = once(this.process, "close").then(() => {
      throw new Error(`${file} has ended. ${this.output}`);
    });
    this.ended.catch(() => {});
  }

  /** The first group of the pattern, once the child has printed it. */
  async printed(pattern: RegExp): Promise<string> {
    for (;;) {
      const found = pattern.exec(this.output)?.[1];
      if (found) return found;
      await Promise.race([this.process.stdout && once(this.process.stdout, "data"), this.ended]);
    }
  }

  async call<Name extends keyof Offered>(
    name: Name,
    ...[argument]: Parameters<Offered[Name]>
  ): Promise<Awaited<ReturnType<Offered[Name]>>> {
    this.process.send({ name, argument }, () => {});
    const signal = AbortSignal.timeout(CALL_LIMIT_MS);
    const [{ result, error }] = await Promise.race([once(this.process, "message", { signal }), this.ended]);
    if (error) throw new Error(`${error}\n${this.output}`);
    return result;
  }

  async kill(): Promise<void> {
    this.process.kill("SIGKILL");
    await this.ended.catch(() => {});
  }
}
