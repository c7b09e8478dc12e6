import type { Caller } from "../access/caller";
import { callerOfToken } from "../store/people/tokens";
import type { Database } from "../store/tables";
import type { Logins } from "./logins";

export interface Credentials {
  authorization?: string;
  cookie?: string;
}

/** Whose the credentials are. A token that is given decides, so a wrong one never passes as its browser. */
export async function authenticate(
  db: Database,
  logins: Logins,
  { authorization = "", cookie }: Credentials,
): Promise<Caller | undefined> {
  const token = /^bearer\s+(\S+)\s*$/i.exec(authorization)?.[1];
  if (token) return callerOfToken(db, token);
  return cookie ? logins.callerOf(cookie) : undefined;
}
