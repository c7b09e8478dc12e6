import { builderAddress } from "../chat/addresses";
import { collectionOf, type Kind, type ResourceId } from "../spec/resource";

export const listAddress = (kind: Kind) =>
  kind === "Playbook" ? "/playbooks" : `/catalog/${collectionOf(kind)}`;

export const SECRETS_ADDRESS = "/catalog/secrets";

export const createAddress = (kind: Kind) => `${listAddress(kind)}/new`;

export const editAddress = ({ kind, name }: ResourceId) =>
  kind === "Playbook" ? builderAddress(name) : `${listAddress(kind)}/${encodeURIComponent(name)}/edit`;

const ANY_ORIGIN = "http://app.invalid";

/** The wanted path if it stays in this app, and otherwise Home. */
export function pathWithinApp(wanted: unknown): string {
  if (typeof wanted !== "string" || !wanted.startsWith("/") || !URL.canParse(wanted, ANY_ORIGIN)) return "/";
  const { origin, pathname, search, hash } = new URL(wanted, ANY_ORIGIN);
  // "/.//host" resolves to the path "//host", which a browser would read as another site.
  return origin === ANY_ORIGIN && !pathname.startsWith("//") ? pathname + search + hash : "/";
}
