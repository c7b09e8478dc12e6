import { download } from "@/lib/http/download";
import { queryOf } from "@/lib/http/read-request";
import { otherMethods, route } from "@/lib/http/route";
import { appOriginOf } from "@/lib/publish/app-origin";
import { pluginZip } from "@/lib/publish/plugins/plugin-zip";
import { getStudio } from "@/lib/studio/current";

export const GET = route<{ name: string }>(async (request, { name }) => {
  const wanted = { playbook: name, ide: queryOf(request).get("for"), origin: appOriginOf(request) };
  return download(await pluginZip(getStudio(), wanted));
});

export const { POST, PUT, PATCH, DELETE, OPTIONS } = otherMethods("GET");
