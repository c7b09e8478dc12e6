import { readJson } from "@/lib/http/read-request";
import { otherMethods, route } from "@/lib/http/route";
import { getStudio } from "@/lib/studio/current";

export const POST = route<{ runId: string }>(async (request, { runId }) => {
  const run = await getStudio().runs.fork(runId, await readJson(request));
  return Response.json(run, { status: 202, headers: { location: `/api/v1/runs/${run.runId}` } });
});

export const { GET, PUT, PATCH, DELETE, OPTIONS } = otherMethods("POST");
