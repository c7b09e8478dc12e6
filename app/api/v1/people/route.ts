import { withUrl } from "@/lib/access/link-url";
import { readJson } from "@/lib/http/read-request";
import { otherMethods, route } from "@/lib/http/route";
import { appOriginOf } from "@/lib/publish/app-origin";
import { getStudio } from "@/lib/studio/current";

export const GET = route(async () =>
  Response.json({ items: await getStudio().people.list(), nextCursor: null }),
);

export const POST = route(async (request) => {
  const { person, link } = await getStudio().people.invite(await readJson(request));
  return Response.json({ person, link: withUrl(link, appOriginOf(request)) }, { status: 201 });
});

export const { PUT, PATCH, DELETE, OPTIONS } = otherMethods("GET", "POST");
