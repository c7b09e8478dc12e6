import { otherMethods, route } from "@/lib/http/route";
import { serveMcp } from "@/lib/publish/mcp/serve-http";
import { getStudio } from "@/lib/studio/current";

export const POST = route((request) => serveMcp(getStudio(), request));

export const { GET, PUT, PATCH, DELETE, OPTIONS } = otherMethods("POST");
