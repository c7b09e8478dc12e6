import { otherMethods, route } from "@/lib/http/route";
import { openApiDocument } from "@/lib/openapi/document";

export const GET = route(async () => Response.json(openApiDocument()));

export const { POST, PUT, PATCH, DELETE, OPTIONS } = otherMethods("GET");
