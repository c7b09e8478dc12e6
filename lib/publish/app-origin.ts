import { readServerConfig } from "../studio/server-config";

/** The app's origin for links. The guard has checked the Host, which Next does not keep in the request's URL. */
export function appOriginOf({ headers, url }: Request): string {
  return readServerConfig(process.env).publicOrigin ?? `http://${headers.get("host") ?? new URL(url).host}`;
}
