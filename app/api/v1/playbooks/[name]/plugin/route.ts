import { download } from "@/lib/http/download";
import { queryOf } from "@/lib/http/read-request";
import { otherMethods, route } from "@/lib/http/route";
import { pluginZip } from "@/lib/publish/plugins/plugin-zip";
import { appOrigin } from "@/lib/studio/app-origin";
import { getStudio } from "@/lib/studio/current";

export const GET = route<{ name: string }>(async (request, { name }) => {
  const wanted = { playbook: name, ide: queryOf(request).get("for"), origin: appOrigin(request.headers) };
  return download(await pluginZip(getStudio(), wanted));
});

export const { POST, PUT, PATCH, DELETE, OPTIONS } = otherMethods("GET");
