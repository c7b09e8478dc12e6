import { otherMethods, route } from "@/lib/http/route";
import { getStudio } from "@/lib/studio/current";

export const GET = route<{ runId: string; stepId: string }>(async (_, { runId, stepId }) =>
  Response.json(await getStudio().runs.inspect(runId, stepId)),
);

export const { POST, PUT, PATCH, DELETE, OPTIONS } = otherMethods("GET");
