import { originOf } from "../address";
import { type Diagnostic, diagnostic, formatPath, type JsonPath } from "../diagnostic";
import { isRecord } from "../json";
import { NAME_PATTERN } from "../names";

const CREDENTIAL_FIELD =
  /^(?:(?:x-)?(?:goog-)?api[-_]?key|(?:(?:access|auth|bearer|api)[-_]?)?token|password|authorization|client[-_]?secret)$/i;

/** Resources are exported, shown and kept for good, so a key must not get into one. */
export function checkCredentials({ kind, spec }: Record<string, unknown>): Diagnostic[] {
  if (!isRecord(spec)) return [];
  const connects = kind === "Model" || kind === "McpServer";
  const paths = connects
    ? credentialsIn(spec, ["spec"])
    : credentialsIn(spec.model_arguments, ["spec", "model_arguments"]);
  return paths.map((path) =>
    diagnostic(
      "schema",
      `${formatPath(path)} holds a credential. Remove it, store it as a secret (in the app, or with PUT /api/v1/secrets/NAME), and give that secret's name in "secret".`,
      path,
    ),
  );
}

function credentialsIn(value: unknown, path: JsonPath): JsonPath[] {
  if (typeof value === "string") return isCredential(String(path.at(-1)), value) ? [path] : [];
  if (Array.isArray(value)) return value.flatMap((item, index) => credentialsIn(item, [...path, index]));
  if (!isRecord(value)) return [];
  return Object.entries(value).flatMap(([field, item]) => credentialsIn(item, [...path, field]));
}

function isCredential(field: string, text: string): boolean {
  if (!text) return false;
  if (field === "secret") return !NAME_PATTERN.test(text);
  if (CREDENTIAL_FIELD.test(field)) return true;
  if (!originOf(text)) return false;
  const { username, password, searchParams } = new URL(text);
  const inQuery = [...searchParams.keys()].some((name) => name === "key" || CREDENTIAL_FIELD.test(name));
  return Boolean(username || password) || inQuery;
}
