import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import path from "node:path";
import { StepError } from "../support/run.js";

/** Debian keeps the server's programs off the PATH, in a folder for each version. */
const DEBIAN_FOLDER = "/usr/lib/postgresql";
const READY = "ready to accept connections";

function findPrograms() {
  const versions = existsSync(DEBIAN_FOLDER) ? readdirSync(DEBIAN_FOLDER).sort((a, b) => b - a) : [];
  const folders = [
    ...(process.env.PATH ?? "").split(path.delimiter),
    ...versions.map((version) => path.join(DEBIAN_FOLDER, version, "bin")),
  ];
  const found = folders.find((folder) =>
    ["initdb", "postgres"].every((name) => existsSync(path.join(folder, name))),
  );
  if (found) return found;
  throw new StepError(
    "These tests need PostgreSQL's initdb and postgres. Install your system's postgresql package, or conda-forge's.",
  );
}

/** PostgreSQL refuses to run as root. */
function unprivilegedUser() {
  if (process.getuid?.() !== 0) return {};
  const idOf = (flag) => Number(spawnSync("id", [flag, "nobody"], { encoding: "utf8" }).stdout);
  return { uid: idOf("-u"), gid: idOf("-g") };
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** A server of its own on loopback, in a temporary folder that `remove` deletes. */
export async function startPostgres() {
  const programs = findPrograms();
  const user = unprivilegedUser();
  const folder = mkdtempSync(path.join(tmpdir(), "playbook-postgres-"));
  if (user.uid) chownSync(folder, user.uid, user.gid);
  const options = { ...user, cwd: folder, encoding: "utf8" };

  const flags = ["--username=studio", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync"];
  const made = spawnSync(path.join(programs, "initdb"), [...flags, folder], options);
  if (made.status !== 0) throw new StepError(`initdb failed: ${made.error?.message ?? made.stderr}`);

  const port = await freePort();
  const settings = ["listen_addresses=127.0.0.1", "unix_socket_directories=", "fsync=off", "lc_messages=C"];
  const args = ["-D", folder, "-p", String(port), ...settings.flatMap((setting) => ["-c", setting])];
  const server = spawn(path.join(programs, "postgres"), args, {
    ...options,
    stdio: ["ignore", "ignore", "pipe"],
  });
  const exited = once(server, "exit");
  await new Promise((resolve, reject) => {
    let log = "";
    server.stderr.on("data", (data) => {
      log = (log + data).slice(-4000);
      if (log.includes(READY)) resolve();
    });
    exited.then(() => reject(new StepError(`PostgreSQL did not start:\n${log}`)));
  });

  return {
    url: `postgres://studio@127.0.0.1:${port}/postgres`,
    async remove() {
      server.kill("SIGQUIT");
      await exited;
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
