import { isNestedDeeperThan, tryParseJson, valueAt } from "./json";
import { LIMITS } from "./limits";
import { KEY_SOURCE } from "./names";

/** A key, and the fields to follow inside its value: `review.scores.0`. */
export interface KeyReference {
  key: string;
  fields: string[];
}

/** For regular expressions with the `u` flag. Without its bounds, a huge text overflows their stack. */
export const REFERENCE_SOURCE = String.raw`${KEY_SOURCE}(?:\.[\p{L}\p{N}_\-]{1,256}){0,${LIMITS.nesting}}`;

export function parseReference(text: string): KeyReference {
  const [key = "", ...fields] = text.split(".");
  return { key, fields };
}

/** The JSON that a model wrote, bare or in a code fence; undefined when there is none. */
export function jsonIn(text: string): unknown {
  const bare = tryParseJson(text.trim());
  if (bare !== undefined) return bare;
  // The outermost fence comes first, since a JSON string may itself hold one.
  const outermost = text.slice(text.indexOf("```") + 3, Math.max(0, text.lastIndexOf("```")));
  const blocks = text.split("```").filter((_, index) => index % 2 === 1);
  for (const block of [outermost, ...blocks]) {
    const value = tryParseJson(block.replace(/^\s*json\w*/i, "").trim());
    if (value !== undefined) return value;
  }
  return undefined;
}

/** The text that a reference stands for. An unset key and a missing field are empty. */
export function readReference({ key, fields }: KeyReference, values: ReadonlyMap<string, string>): string {
  const text = values.get(key) ?? "";
  if (!fields.length) return text;
  const field = valueAt(jsonIn(text), fields);
  if (field === undefined || isNestedDeeperThan(field, LIMITS.nesting)) return "";
  return typeof field === "string" ? field : JSON.stringify(field);
}
