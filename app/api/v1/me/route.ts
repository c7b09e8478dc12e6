import { assertRole } from "@/lib/access/caller";
import { otherMethods, route } from "@/lib/http/route";
import { getStudio } from "@/lib/studio/current";

export const GET = route(async () => {
  const { caller } = getStudio();
  assertRole(caller, "member", "ask who they are");
  const { id, name, email, role, via } = caller;
  return Response.json({ id, name, email, role, via });
});

export const { POST, PUT, PATCH, DELETE, OPTIONS } = otherMethods("GET");
