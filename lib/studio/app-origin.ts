import { readServerConfig } from "./server-config";

/** Where a program reaches the app. The guard has checked the request's Host. */
export const appOrigin = (headers: Pick<Headers, "get">): string =>
  readServerConfig(process.env).publicOrigin ?? new URL(`http://${headers.get("host")}`).origin;
