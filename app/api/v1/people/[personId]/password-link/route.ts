import { withUrl } from "@/lib/access/link-url";
import { otherMethods, route } from "@/lib/http/route";
import { appOriginOf } from "@/lib/publish/app-origin";
import { getStudio } from "@/lib/studio/current";

export const POST = route<{ personId: string }>(async (request, { personId }) => {
  const link = await getStudio().people.resetPassword(personId);
  return Response.json(withUrl(link, appOriginOf(request)), { status: 201 });
});

export const { GET, PUT, PATCH, DELETE, OPTIONS } = otherMethods("POST");
