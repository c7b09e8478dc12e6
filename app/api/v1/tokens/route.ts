import { readJson } from "@/lib/http/read-request";
import { otherMethods, route } from "@/lib/http/route";
import { getStudio } from "@/lib/studio/current";

export const GET = route(async () =>
  Response.json({ items: await getStudio().account.tokens(), nextCursor: null }),
);

export const POST = route(async (request) =>
  Response.json(await getStudio().account.createToken(await readJson(request)), { status: 201 }),
);

export const { PUT, PATCH, DELETE, OPTIONS } = otherMethods("GET", "POST");
