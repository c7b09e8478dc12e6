import { execFile } from "node:child_process";
import { cpSync, existsSync, statSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { ROOT } from "../../scripts/support/paths.js";

export const execute = promisify(execFile);

/** As from a terminal: without what `npm run` has told this process about its own project. */
export function npm(cwd: string, ...args: string[]) {
  const ofThisRun = /^(npm_(command|package_.*|lifecycle_.*|config_(local_|global_)?prefix)|INIT_CWD)$/;
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !ofThisRun.test(name)));
  return execute("npm", [...args, "--no-audit", "--no-fund"], { cwd, env });
}

export async function packTarball(folder: string): Promise<string> {
  const { stdout } = await npm(ROOT, "pack", "--silent", "--pack-destination", folder);
  const tarball = path.join(folder, stdout.trim());
  console.log(`The tarball is ${(statSync(tarball).size / 1e6).toFixed(1)} MB`);
  return tarball;
}

/** The URL of a repository that holds the working tree as it is, committed or not. */
export async function commitToRepository(folder: string): Promise<string> {
  const repository = path.join(folder, "repository");
  const listing = ["ls-files", "-z", "--cached", "--others", "--exclude-standard"];
  const { stdout } = await execute("git", listing, { cwd: ROOT });
  for (const file of stdout.split("\0").filter((name) => name && existsSync(path.join(ROOT, name)))) {
    cpSync(path.join(ROOT, file), path.join(repository, file));
  }

  const identity = [
    "-c",
    "user.name=test",
    "-c",
    "user.email=test@example.com",
    "-c",
    "commit.gpgsign=false",
  ];
  const git = (...args: string[]) => execute("git", [...identity, ...args], { cwd: repository });
  await git("init", "--quiet");
  await git("add", "--all");
  await git("commit", "--quiet", "--message", "The working tree");
  return `git+${pathToFileURL(repository)}`;
}
