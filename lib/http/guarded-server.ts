import { randomBytes } from "node:crypto";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { Duplex } from "node:stream";
import { errorBodyOf } from "./action-result";
import { refusalOf } from "./guard";
import { CSP_HEADER, securityHeaders } from "./security-headers";

interface GuardedServerOptions {
  publicOrigin?: string;
  development: boolean;
  serve(request: IncomingMessage, response: ServerResponse): Promise<void>;
  /** Without it, a request to upgrade is served as a plain request. */
  upgrade?(request: IncomingMessage, socket: Duplex, head: Buffer): void;
}

/** An HTTP server on which every request passes the guard, and every answer has the security headers. */
export function createGuardedServer(options: GuardedServerOptions): Server {
  const { publicOrigin, development, serve, upgrade } = options;

  const server = createServer(async (request, response) => {
    const headers = securityHeaders({ nonce: randomBytes(16).toString("base64"), development });
    response.setHeaders(new Map(Object.entries(headers)));

    const refusal = refusalOf(request.headers, publicOrigin);
    // The connection stays open and Node discards the unread body, so a client that is still uploading
    // gets this answer rather than a reset.
    if (refusal) return sendJson(response, refusal.status, { error: refusal.error });

    // Next takes the nonce for its scripts from the request's policy.
    request.headers[CSP_HEADER] = headers[CSP_HEADER];
    // Next refuses a server action unless its Origin names this host, and the guard has accepted that Origin.
    const { origin, host } = request.headers;
    request.headers["x-forwarded-host"] = origin ? new URL(origin).host : host;

    try {
      await serve(request, response);
    } catch (error) {
      const body = { error: errorBodyOf(error) };
      if (response.headersSent) response.destroy();
      else sendJson(response, 500, body);
    }
  });

  if (upgrade) {
    server.on("upgrade", (request, socket, head) => {
      socket.on("error", () => socket.destroy());
      if (refusalOf(request.headers, publicOrigin)) socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
      else upgrade(request, socket, head);
    });
  }
  return server;
}

function sendJson(response: ServerResponse, status: number, body: unknown): void {
  response.statusCode = status;
  response.setHeader("content-type", "application/json");
  response.end(JSON.stringify(body));
}
