"use client";

import dynamic from "next/dynamic";

// Loaded when first opened, which keeps the YAML writer and the drawing code out of every page's first load.

export const ExportDialog = dynamic(async () => (await import("./export-dialog")).ExportDialog, {
  ssr: false,
});
export const ImportDialog = dynamic(async () => (await import("./import-dialog")).ImportDialog, {
  ssr: false,
});
