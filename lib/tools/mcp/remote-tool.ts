import * as z from "zod";
import type { ToolDetails } from "../../engine/agent-tool";
import { isRecord } from "../../spec/json";

// Looser than the SDK's schemas, under which one tool with a sloppy field hides all of a server's tools.

const optionalText = z.string().optional().catch(undefined);
const hint = z.boolean().optional().catch(undefined);

const remoteToolSchema = z.object({
  name: z.string(),
  title: optionalText,
  description: optionalText,
  inputSchema: z.record(z.string(), z.unknown()).catch({}),
  annotations: z
    .object({ title: optionalText, readOnlyHint: hint, idempotentHint: hint, destructiveHint: hint })
    .catch({}),
});

export const toolPageSchema = z.object({ tools: z.array(remoteToolSchema), nextCursor: optionalText });

export type RemoteTool = z.infer<typeof remoteToolSchema>;

export const isRepeatable = ({ annotations }: RemoteTool) =>
  annotations.readOnlyHint === true || annotations.idempotentHint === true;

/** Providers want a plain object at the top, and `items` on every array. */
export function parametersOf({ inputSchema }: RemoteTool): ToolDetails["parameters"] {
  const { $schema, anyOf, oneOf, allOf, not, enum: _, required, ...rest } = inputSchema;
  const always = [inputSchema, ...listOf(allOf)].filter(isRecord);
  const parts = [...listOf(anyOf), ...listOf(oneOf), ...always].filter(isRecord);
  const properties = Object.fromEntries(
    parts.flatMap((part) => (isRecord(part.properties) ? Object.entries(part.properties) : [])),
  );
  const needed = Object.keys(properties).filter((name) =>
    always.some((part) => listOf(part.required).includes(name)),
  );
  return withItems({ ...rest, type: "object", properties, ...(needed.length > 0 && { required: needed }) });
}

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** These hold values, where the other keywords hold schemas. */
const VALUE_KEYWORDS = ["default", "const", "enum", "examples"];

function withItems(schema: Record<string, unknown>): Record<string, unknown> {
  const mend = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(mend);
    return isRecord(value) ? withItems(value) : value;
  };
  const fields = Object.entries(schema).map(([key, value]) => [
    key,
    VALUE_KEYWORDS.includes(key) ? value : mend(value),
  ]);
  return { ...([schema.type].flat().includes("array") && { items: {} }), ...Object.fromEntries(fields) };
}
