import { download, streamOf } from "@/lib/http/download";
import { queryOf } from "@/lib/http/read-request";
import { otherMethods, route } from "@/lib/http/route";
import { parseFilter } from "@/lib/sessions/filter";
import { getStudio } from "@/lib/studio/current";

export const GET = route(async (request) => {
  const pieces = getStudio().sessions.exportList(parseFilter(queryOf(request)));
  return download({ name: "sessions.csv", mediaType: "text/csv", bytes: streamOf(pieces) });
});

export const { POST, PUT, PATCH, DELETE, OPTIONS } = otherMethods("GET");
