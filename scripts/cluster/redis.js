import { tmpdir } from "node:os";
import path from "node:path";
import { findPrograms, freePort, Service } from "./service.js";

export const REDIS_PASSWORD = "redis/pass word";

export const findRedis = () => findPrograms(["redis-server"]);

/** A server of its own on loopback. It saves nothing, so a restart empties it. */
export async function startRedis() {
  const port = await freePort();
  const settings = { bind: "127.0.0.1", port, save: "", appendonly: "no", requirepass: REDIS_PASSWORD };
  const args = Object.entries(settings).flatMap(([name, value]) => [`--${name}`, String(value)]);
  const program = path.join(findRedis(), "redis-server");
  const server = await new Service(program, args, "Ready to accept connections", { cwd: tmpdir() }).start();
  return Object.assign(server, { url: `redis://:${encodeURIComponent(REDIS_PASSWORD)}@127.0.0.1:${port}` });
}
