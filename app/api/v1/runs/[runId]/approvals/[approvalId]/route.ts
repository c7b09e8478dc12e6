import { readJson } from "@/lib/http/read-request";
import { otherMethods, route } from "@/lib/http/route";
import { getStudio } from "@/lib/studio/current";

export const POST = route<{ runId: string; approvalId: string }>(async (request, { runId, approvalId }) =>
  Response.json(await getStudio().runs.decide(runId, approvalId, await readJson(request))),
);

export const { GET, PUT, PATCH, DELETE, OPTIONS } = otherMethods("POST");
