import { parse } from "yaml";
import { isRecord } from "./json";

const FRONT_MATTER = /^\uFEFF?\s*---[ \t]*\r?\n(.*?)^---[ \t]*(?:\r?\n|$)/ms;

interface Manifest {
  /** Empty when there is no front matter. */
  fields: Record<string, unknown>;
  body: string;
}

/** Splits a SKILL.md into its front matter and its Markdown. */
export function readManifest(text: string): Manifest {
  const match = FRONT_MATTER.exec(text);
  if (match?.index !== 0) return { fields: {}, body: text };
  return { fields: readFields(match[1] ?? ""), body: text.slice(match[0].length) };
}

function readFields(yaml: string): Record<string, unknown> {
  try {
    const fields: unknown = parse(yaml, { logLevel: "error" });
    return isRecord(fields) ? fields : {};
  } catch {
    // Descriptions often hold an unquoted colon, which is not YAML, and which other readers of skills accept.
    return Object.fromEntries(
      [...yaml.matchAll(/^([\w-]+):[ \t]*(.*\S)/gm)].map(([, name, value]) => [name, value]),
    );
  }
}
