// Paths inside an upload. They are only ever compared, and name nothing on the disk.

/** `to` as seen from the folder `from`. What climbs above the top keeps its "..", and so matches no file. */
export function resolvePath(from: string, to: string): string {
  const parts: string[] = [];
  for (const part of `${from}/${to}`.normalize().split(/[\\/]/)) {
    if (part === ".." && parts.length && parts.at(-1) !== "..") parts.pop();
    else if (part && part !== ".") parts.push(part);
  }
  return parts.join("/");
}

export const folderOf = (path = "") => path.slice(0, Math.max(0, path.lastIndexOf("/")));

export const baseNameOf = (path = "") => path.slice(path.lastIndexOf("/") + 1);
