import { download } from "@/lib/http/download";
import { queryOf } from "@/lib/http/read-request";
import { otherMethods, route } from "@/lib/http/route";
import { getStudio } from "@/lib/studio/current";

export const GET = route<{ sessionId: string }>(async (request, { sessionId }) =>
  download(await getStudio().sessions.exportOne(sessionId, queryOf(request).get("format") || "json")),
);

export const { POST, PUT, PATCH, DELETE, OPTIONS } = otherMethods("GET");
