import { queryOf, readPageRequest } from "@/lib/http/read-request";
import { otherMethods, route } from "@/lib/http/route";
import { parseFilter } from "@/lib/sessions/filter";
import { getStudio } from "@/lib/studio/current";

export const GET = route(async (request) =>
  Response.json(await getStudio().sessions.search(parseFilter(queryOf(request)), readPageRequest(request))),
);

export const { POST, PUT, PATCH, DELETE, OPTIONS } = otherMethods("GET");
