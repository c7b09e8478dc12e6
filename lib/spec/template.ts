import { parseReference, REFERENCE_SOURCE, readReference } from "./key-reference";

const SLOT = String.raw`${REFERENCE_SOURCE}\??`;
const PLACEHOLDER = new RegExp(String.raw`(\\)?(?:\{\{(${SLOT})\}\}|\{(${SLOT})\})`, "gu");

/**
 * Fills the keys in an instruction, in one pass, so that inserted values are never expanded again.
 * `writtenKeys` are those that some node of the flow writes; braces around any other word are left alone.
 */
export function fillTemplate(
  template: string,
  values: ReadonlyMap<string, string>,
  writtenKeys: ReadonlySet<string>,
): string {
  return template.replace(PLACEHOLDER, (written, escaped?: string, double?: string, single?: string) => {
    if (escaped) return written.slice(1);
    const slot = double ?? single ?? "";
    const optional = slot.endsWith("?");
    const reference = parseReference(optional ? slot.slice(0, -1) : slot);
    const isKey = optional || writtenKeys.has(reference.key);
    return isKey ? readReference(reference, values) : written;
  });
}
