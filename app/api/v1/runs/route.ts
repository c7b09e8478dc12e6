import { readJson, readPageRequest } from "@/lib/http/read-request";
import { otherMethods, route } from "@/lib/http/route";
import { getStudio } from "@/lib/studio/current";

export const GET = route(async (request) =>
  Response.json(await getStudio().runs.list(readPageRequest(request))),
);

export const POST = route(async (request) => {
  const idempotencyKey = request.headers.get("idempotency-key") ?? undefined;
  const run = await getStudio().runs.start(await readJson(request), { idempotencyKey });
  return Response.json(run, { status: 202, headers: { location: `/api/v1/runs/${run.runId}` } });
});

export const { PUT, PATCH, DELETE, OPTIONS } = otherMethods("GET", "POST");
