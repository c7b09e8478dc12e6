import { spawn } from "node:child_process";
import { once } from "node:events";
import { onTestFinished } from "vitest";

/** Runs a module's code in another process, until it has printed something. Gives a way to kill it. */
export async function startOtherProcess(code) {
  const child = spawn(
    process.execPath,
    ["--input-type=module", "--eval", `process.stdin.resume(); ${code}`],
    {
      cwd: new URL("..", import.meta.url),
      stdio: ["pipe", "pipe", "inherit"],
    },
  );
  const kill = async () => {
    if (child.kill("SIGKILL")) await once(child, "exit");
  };
  onTestFinished(kill);
  await once(child.stdout, "data");
  return { kill };
}
