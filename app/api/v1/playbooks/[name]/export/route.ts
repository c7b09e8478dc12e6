import { otherMethods, route } from "@/lib/http/route";
import { getStudio } from "@/lib/studio/current";

export const GET = route<{ name: string }>(async (_, { name }) =>
  Response.json(await getStudio().transfer.exportPlaybook(name)),
);

export const { POST, PUT, PATCH, DELETE, OPTIONS } = otherMethods("GET");
