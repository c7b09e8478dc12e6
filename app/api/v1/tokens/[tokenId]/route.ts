import { otherMethods, route } from "@/lib/http/route";
import { getStudio } from "@/lib/studio/current";

export const DELETE = route<{ tokenId: string }>(async (_, { tokenId }) => {
  await getStudio().account.revokeToken(tokenId);
  return new Response(null, { status: 204 });
});

export const { GET, POST, PUT, PATCH, OPTIONS } = otherMethods("DELETE");
