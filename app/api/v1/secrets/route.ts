import { otherMethods, route } from "@/lib/http/route";
import { getStudio } from "@/lib/studio/current";

export const GET = route(async () =>
  Response.json({ items: await getStudio().secrets.list(), nextCursor: null }),
);

export const { POST, PUT, PATCH, DELETE, OPTIONS } = otherMethods("GET");
