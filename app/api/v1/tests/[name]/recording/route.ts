import { readJson } from "@/lib/http/read-request";
import { otherMethods, route } from "@/lib/http/route";
import { getStudio } from "@/lib/studio/current";

export const PUT = route<{ name: string }>(async (request, { name }) =>
  Response.json(await getStudio().tests.record(name, await readJson(request))),
);

export const { GET, POST, PATCH, DELETE, OPTIONS } = otherMethods("PUT");
