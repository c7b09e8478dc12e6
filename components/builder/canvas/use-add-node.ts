import { freeSpotIn, placeNode } from "@/lib/builder/flow-commands";
import type { NodeSeed } from "@/lib/spec/edits/nodes";
import { useEditorStore } from "../editor-context";
import { useVisibleBox } from "./use-visible-box";

/** Gives a function that adds a node at a free spot on screen. */
export function useAddNode(): (seed: NodeSeed) => void {
  const store = useEditorStore();
  const visibleBox = useVisibleBox();
  return (seed) => placeNode(store, seed, freeSpotIn(store, visibleBox()));
}
