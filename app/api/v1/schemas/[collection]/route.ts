import { readKind } from "@/lib/http/read-request";
import { route } from "@/lib/http/route";
import { jsonSchemaOf } from "@/lib/spec/json-schema";

export const GET = route<{ collection: string }>(async (_request, { collection }) =>
  Response.json(jsonSchemaOf(readKind(collection))),
);
