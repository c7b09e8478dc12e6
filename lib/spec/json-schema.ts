import * as z from "zod";
import { type Kind, RESOURCE_SCHEMAS } from "./resource";

export type JsonSchema = z.core.JSONSchema.JSONSchema;

const generated = new Map<Kind, JsonSchema>();

/** A kind's JSON Schema, generated from its zod schema. Rules that span several fields are not in it. */
export function jsonSchemaOf(kind: Kind): JsonSchema {
  const schema =
    generated.get(kind) ?? z.toJSONSchema(RESOURCE_SCHEMAS[kind], { io: "input", target: "draft-7" });
  generated.set(kind, schema);
  return schema;
}
