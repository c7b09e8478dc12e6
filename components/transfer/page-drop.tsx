"use client";

import { FileUp } from "lucide-react";
import { isDialogOpen, useFileDrop } from "./use-file-drop";

/** Makes the whole page a target for files, while no dialog is open. */
export function PageDrop({ onDrop }: { onDrop: (files: File[]) => void }) {
  const isOver = useFileDrop(onDrop, () => !isDialogOpen());
  if (!isOver) return null;
  return (
    <div className="pointer-events-none fixed inset-2 z-50 grid place-items-center rounded-xl border-2 border-accent border-dashed bg-canvas/80">
      <p className="floating flex items-center gap-2 px-4 py-3 font-medium text-base">
        <FileUp className="size-5 text-accent" />
        Drop to see what it would import
      </p>
    </div>
  );
}
