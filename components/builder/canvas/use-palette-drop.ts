import { useReactFlow } from "@xyflow/react";
import type { DragEvent } from "react";
import { placeNode } from "@/lib/builder/flow-commands";
import type { NodeSeed } from "@/lib/spec/edits/nodes";
import { CARD } from "@/lib/spec/layout";
import { useEditorStore } from "../editor-context";

const SEED_TYPE = "application/x-playbook-node";

/** From a card's corner to the middle of its heading, which lands under the pointer. */
const GRIP = { x: CARD.width / 2, y: 28 };

export function startPaletteDrag({ dataTransfer }: DragEvent, seed: NodeSeed): void {
  dataTransfer.setData(SEED_TYPE, JSON.stringify(seed));
  dataTransfer.effectAllowed = "copy";
}

/** Handlers for the element that takes drops from the palette. */
export function usePaletteDrop() {
  const store = useEditorStore();
  const { screenToFlowPosition } = useReactFlow();
  return {
    onDragOver(event: DragEvent) {
      if (event.dataTransfer.types.includes(SEED_TYPE)) event.preventDefault();
    },
    onDrop(event: DragEvent) {
      const seed = event.dataTransfer.getData(SEED_TYPE);
      if (!seed) return;
      event.preventDefault();
      const { x, y } = screenToFlowPosition({ x: event.clientX, y: event.clientY });
      placeNode(store, JSON.parse(seed), { x: x - GRIP.x, y: y - GRIP.y });
    },
  };
}
