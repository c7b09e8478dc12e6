import { queryOf, readPageRequest } from "@/lib/http/read-request";
import { otherMethods, route } from "@/lib/http/route";
import { getStudio } from "@/lib/studio/current";

export const GET = route(async (request) => {
  const actor = queryOf(request).get("actor") || undefined;
  return Response.json(await getStudio().audit.list({ ...readPageRequest(request), actor }));
});

export const { POST, PUT, PATCH, DELETE, OPTIONS } = otherMethods("GET");
