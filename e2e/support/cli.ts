import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { text } from "node:stream/consumers";
import { getDefaultEnvironment } from "@modelcontextprotocol/sdk/client/stdio.js";
import type { Environment } from "./studio-server";

export const cliFile = () => path.join(path.dirname(String(process.env.E2E_SERVER_FILE)), "cli.mjs");

/** The built command line, with these variables. A command is a promise of its end, with its process. */
export const cliWith =
  (env: Environment = {}) =>
  (...words: string[]) => {
    const child = spawn(process.execPath, [cliFile(), ...words], {
      env: { ...getDefaultEnvironment(), ...env },
    });
    const ended = Promise.all([once(child, "exit"), text(child.stdout).catch(() => ""), text(child.stderr)]);
    return Object.assign(
      ended.then(([[code], out, err]) => ({ code, out, err })),
      { child },
    );
  };
