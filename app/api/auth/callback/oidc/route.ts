import { otherMethods, route } from "@/lib/http/route";
import { getStudio } from "@/lib/studio/current";

export const GET = route((request) => getStudio().signIn.finishOidc(request));

export const { POST, PUT, PATCH, DELETE, OPTIONS } = otherMethods("GET");
