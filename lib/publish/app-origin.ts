import { readServerConfig } from "../studio/server-config";

/** The app's origin for links. The guard has checked the Host, which Next does not keep in the request's URL. */
export function appOriginOf({ headers, url }: Request): string {
  return appOriginAt(headers.get("host") ?? new URL(url).host);
}

/** For a page, which has a request's headers but no request. */
export const appOriginAt = (host: string | null) =>
  readServerConfig(process.env).publicOrigin ?? `http://${host}`;
