"use client";

import { lazyDialog } from "@/components/ui/lazy-part";

// Loaded when first opened, which keeps the YAML writer and the drawing code out of every page's first load.

export const ExportDialog = lazyDialog(async () => (await import("./export-dialog")).ExportDialog);
export const ImportDialog = lazyDialog(async () => (await import("./import-dialog")).ImportDialog);
