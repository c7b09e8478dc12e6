import { readJson, SIGN_IN_FORM } from "@/lib/http/read-request";
import { otherMethods, route } from "@/lib/http/route";
import { withCookies } from "@/lib/http/with-cookies";
import { getStudio } from "@/lib/studio/current";

export const POST = route(async (request) =>
  withCookies(await getStudio().signIn.withPassword(await readJson(request, { limit: SIGN_IN_FORM }))),
);

export const { GET, PUT, PATCH, DELETE, OPTIONS } = otherMethods("POST");
