import { queryOf, readFlag, readJson } from "@/lib/http/read-request";
import { otherMethods, route } from "@/lib/http/route";
import { getStudio } from "@/lib/studio/current";

export const GET = route(async () => Response.json(await getStudio().sessions.retention()));

export const PUT = route(async (request) => {
  const dryRun = readFlag(queryOf(request), "dryRun");
  return Response.json(await getStudio().sessions.setRetention(await readJson(request), { dryRun }));
});

export const { POST, PATCH, DELETE, OPTIONS } = otherMethods("GET", "PUT");
