import { otherMethods, route } from "@/lib/http/route";
import { fileJsonSchema } from "@/lib/spec/json-schema";

export const GET = route(async () => Response.json(fileJsonSchema()));

export const { POST, PUT, PATCH, DELETE, OPTIONS } = otherMethods("GET");
