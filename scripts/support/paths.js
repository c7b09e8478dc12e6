import path from "node:path";

export const ROOT = path.resolve(import.meta.dirname, "../..");
export const BUILD_DIR = path.join(ROOT, ".build");
/** The build that goes into the package. */
export const PACKED_DIR = path.join(ROOT, "dist");
