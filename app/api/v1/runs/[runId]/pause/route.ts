import { otherMethods, route } from "@/lib/http/route";
import { getStudio } from "@/lib/studio/current";

export const POST = route<{ runId: string }>(async (_, { runId }) =>
  Response.json(await getStudio().runs.pause(runId)),
);

export const { GET, PUT, PATCH, DELETE, OPTIONS } = otherMethods("POST");
