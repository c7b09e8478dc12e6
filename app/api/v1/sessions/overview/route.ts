import { queryOf } from "@/lib/http/read-request";
import { otherMethods, route } from "@/lib/http/route";
import { DEFAULT_PERIOD } from "@/lib/sessions/overview";
import { getStudio } from "@/lib/studio/current";

export const GET = route(async (request) =>
  Response.json(await getStudio().sessions.overview(queryOf(request).get("period") || DEFAULT_PERIOD)),
);

export const { POST, PUT, PATCH, DELETE, OPTIONS } = otherMethods("GET");
