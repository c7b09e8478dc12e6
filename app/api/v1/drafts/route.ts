import { readJson } from "@/lib/http/read-request";
import { otherMethods, route } from "@/lib/http/route";
import { getStudio } from "@/lib/studio/current";

// The builder calls this too: a server action cannot be stopped, and would hold up every save behind it.
export const POST = route(async (request) =>
  Response.json(await getStudio().draftPlaybook(await readJson(request), request.signal)),
);

export const { GET, PUT, PATCH, DELETE, OPTIONS } = otherMethods("POST");
