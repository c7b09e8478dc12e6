import { otherMethods, route } from "@/lib/http/route";
import { getStudio } from "@/lib/studio/current";

export const GET = route<{ runId: string }>(async (_, { runId }) =>
  Response.json(await getStudio().runs.trace(runId)),
);

export const { POST, PUT, PATCH, DELETE, OPTIONS } = otherMethods("GET");
