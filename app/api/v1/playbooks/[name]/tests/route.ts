import { readJson } from "@/lib/http/read-request";
import { otherMethods, route } from "@/lib/http/route";
import { getStudio } from "@/lib/studio/current";

export const GET = route<{ name: string }>(async (_, { name }) =>
  Response.json({ items: await getStudio().tests.list(name) }),
);

export const POST = route<{ name: string }>(async (request, { name }) => {
  const saved = await getStudio().tests.saveChat(name, await readJson(request));
  return Response.json(saved, { status: 201, headers: { location: `/api/v1/tests/${saved.test.name}` } });
});

export const { PUT, PATCH, DELETE, OPTIONS } = otherMethods("GET", "POST");
