import { otherMethods, route } from "@/lib/http/route";
import { withCookies } from "@/lib/http/with-cookies";
import { getStudio } from "@/lib/studio/current";

export const POST = route(async (request) => withCookies(await getStudio().signIn.signOut(request)));

export const { GET, PUT, PATCH, DELETE, OPTIONS } = otherMethods("POST");
