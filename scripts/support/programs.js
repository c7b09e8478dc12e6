import { existsSync } from "node:fs";
import path from "node:path";

/** Every file of this name on the PATH, and then in `otherFolders`. */
export function programsNamed(name, otherFolders = []) {
  const folders = [...(process.env.PATH ?? "").split(path.delimiter), ...otherFolders].filter(Boolean);
  return folders.map((folder) => path.join(folder, name)).filter(existsSync);
}

/** `{port: 80}` gives `["--port", "80"]`. */
export const flagsOf = (settings) =>
  Object.entries(settings).flatMap(([name, value]) => [`--${name}`, String(value)]);
