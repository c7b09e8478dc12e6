import { otherMethods, route } from "@/lib/http/route";
import { getStudio } from "@/lib/studio/current";

export const GET = route(async () => {
  await getStudio().checkHealth();
  return Response.json({ status: "ok" });
});

export const { POST, PUT, PATCH, DELETE, OPTIONS } = otherMethods("GET");
