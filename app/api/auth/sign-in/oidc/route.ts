import { queryOf } from "@/lib/http/read-request";
import { otherMethods, route } from "@/lib/http/route";
import { getStudio } from "@/lib/studio/current";

export const GET = route((request) => getStudio().signIn.startOidc(queryOf(request).get("next") ?? "/"));

export const { POST, PUT, PATCH, DELETE, OPTIONS } = otherMethods("GET");
