// The one process: it opens the Studio and serves Next. The scripts bundle this file with esbuild.

import { createServer, type IncomingMessage } from "node:http";
import path from "node:path";
import type { Duplex } from "node:stream";
import { admitsAction } from "@/lib/http/chunked-body";
import { createGuardedServer } from "@/lib/http/guarded-server";
import { listen } from "@/lib/http/listen";
import { captureConsole } from "@/lib/log/capture-console";
import { log } from "@/lib/log/log";
import { logRequest } from "@/lib/log/log-requests";
import { openLog } from "@/lib/log/open-log";
import { scrub } from "@/lib/log/scrub";
import { isAppError, messageOf } from "@/lib/spec/app-error";
import { setStudio } from "@/lib/studio/current";
import { openStudio } from "@/lib/studio/open-studio";
import { readServerConfig } from "@/lib/studio/server-config";

const CLOSING_MILLISECONDS = 5000;

const development = process.argv.includes("--dev");
/** A production build is a folder with everything that it serves, this file's bundle included. */
const appDir = development ? process.cwd() : import.meta.dirname;
/** Next listens for upgrades on the server that it is given. This one only gets those that passed the guard. */
const upgrades = createServer();

async function main(): Promise<void> {
  openLog(process.env);
  // In development, what Next prints is laid out for reading.
  if (!development) captureConsole();
  const config = readServerConfig(process.env);
  const server = createGuardedServer({
    publicOrigin: config.publicOrigin,
    development,
    async serve(request, response) {
      if (await admitsAction(request, response)) await (await opening).handle(request, response);
    },
    // Only hot reloading uses a WebSocket.
    upgrade: development ? passUpgradeToNext : undefined,
  });
  server.prependListener("request", logRequest);

  // The port comes first, so that a server that cannot listen adopts no run. Early requests wait.
  const address = await listen(server, config);
  const opening = open(config.host, Number(address.port || 80));

  onStopSignal(async () => {
    server.close();
    server.closeAllConnections();
    await (await opening).close();
  });

  await opening;
  // Not a line of the log: people and scripts wait for it, whatever the level and the format.
  process.stdout.write(`Playbook Studio is ready at ${address.origin}\n`);
}

async function open(hostname: string, port: number) {
  // Next and React read these as they load.
  Object.assign(process.env, {
    NODE_ENV: development ? "development" : "production",
    NEXT_TELEMETRY_DISABLED: "1",
  });
  const { default: next } = await import("next");
  const web = next({ dev: development, dir: appDir, hostname, port, httpServer: upgrades });
  await web.prepare();

  const studio = await openStudio({ env: process.env, examplesDir: path.join(appDir, "examples") });
  setStudio(studio);
  return { handle: web.getRequestHandler(), close: () => studio.close() };
}

function passUpgradeToNext(request: IncomingMessage, socket: Duplex, head: Buffer): void {
  if (!upgrades.emit("upgrade", request, socket, head)) socket.destroy();
}

function onStopSignal(close: () => Promise<void>): void {
  let closing = false;
  const stop = () => {
    // Ctrl+C arrives twice: from the terminal, and passed on by npm.
    if (closing) return;
    closing = true;
    setTimeout(() => fail("Playbook Studio did not close in time."), CLOSING_MILLISECONDS);
    close().then(() => process.exit(0), fail);
  };
  process.on("SIGINT", stop).on("SIGTERM", stop);
}

function fail(error: unknown): never {
  if (error instanceof Error && !isAppError(error))
    log.error("The server hit an unexpected error", { error });
  process.stderr.write(`${scrub(messageOf(error))}\n`);
  process.exit(1);
}

main().catch(fail);
