import type { FileContent } from "../studio/studio";

/** A file that a browser saves rather than opens. An image still shows in an `img`. */
export function download({ name, mediaType, bytes }: FileContent): Response {
  const encodedName = [...Buffer.from(name)].map((byte) => `%${byte.toString(16).padStart(2, "0")}`).join("");
  return new Response(bytes, {
    headers: {
      "content-type": mediaType.startsWith("text/") ? `${mediaType}; charset=utf-8` : mediaType,
      "content-disposition": `attachment; filename*=UTF-8''${encodedName}`,
    },
  });
}
