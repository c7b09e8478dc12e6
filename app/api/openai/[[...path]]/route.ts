import { route } from "@/lib/http/route";
import { serveOpenAi } from "@/lib/publish/openai/serve";
import { getStudio } from "@/lib/studio/current";

const serve = route((request) => serveOpenAi(getStudio(), request));

export { serve as DELETE, serve as GET, serve as OPTIONS, serve as PATCH, serve as POST, serve as PUT };
