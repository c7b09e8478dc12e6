import { once } from "node:events";
import { createServer } from "node:net";

/** For a program that cannot say which port the system gave it. */
export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}
