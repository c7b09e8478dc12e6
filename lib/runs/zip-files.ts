import { Zip, ZipDeflate } from "fflate";
import type { FileContent } from "../studio/studio";

/** The names must already be safe, relative paths. */
export function zipFiles(files: readonly FileContent[]): Uint8Array<ArrayBuffer> {
  const chunks: Uint8Array[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    chunks.push(chunk);
  });
  for (const { name, bytes } of files) {
    const entry = new ZipDeflate(name);
    zip.add(entry);
    entry.push(bytes, true);
  }
  zip.end();
  return Buffer.concat(chunks);
}
