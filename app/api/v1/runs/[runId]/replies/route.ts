import { readJson } from "@/lib/http/read-request";
import { otherMethods, route } from "@/lib/http/route";
import { getStudio } from "@/lib/studio/current";

export const POST = route<{ runId: string }>(async (request, { runId }) =>
  Response.json(await getStudio().runs.reply(runId, await readJson(request))),
);

export const { GET, PUT, PATCH, DELETE, OPTIONS } = otherMethods("POST");
