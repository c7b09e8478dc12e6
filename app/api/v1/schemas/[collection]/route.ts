import { readKind } from "@/lib/http/read-request";
import { otherMethods, route } from "@/lib/http/route";
import { jsonSchemaOf } from "@/lib/spec/json-schema";

export const GET = route<{ collection: string }>(async (_request, { collection }) =>
  Response.json(jsonSchemaOf(readKind(collection))),
);

export const { POST, PUT, PATCH, DELETE, OPTIONS } = otherMethods("GET");
