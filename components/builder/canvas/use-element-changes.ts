import type { ReactFlowProps, SelectionChange } from "@xyflow/react";
import { useMemo } from "react";
import type { CanvasEdge, CanvasNode } from "@/lib/builder/canvas-elements";
import { endGesture } from "@/lib/builder/draft";
import { allow, measure, move, select } from "@/lib/builder/flow-commands";
import { useEditorStore } from "../editor-context";

export type CanvasProps = ReactFlowProps<CanvasNode, CanvasEdge>;

/** Turns React Flow's reports of moving, measuring and selecting into changes of the store. */
export function useElementChanges(): CanvasProps {
  const store = useEditorStore();
  return useMemo(() => {
    function changeSelection(part: "nodes" | "edges", changes: SelectionChange[]) {
      if (!changes.length) return;
      const { selection } = store.getState();
      const ids = new Set(selection[part]);
      for (const { id, selected } of changes) {
        if (selected) ids.add(id);
        else ids.delete(id);
      }
      select(store, { ...selection, [part]: [...ids] });
    }

    return {
      onNodesChange(changes) {
        const sizes = changes
          .getByType("dimensions")
          .flatMap(({ id, dimensions }) => (dimensions ? [[id, dimensions] as const] : []));
        const positions = changes
          .getByType("position")
          .flatMap(({ id, position }) => (position ? [[id, position] as const] : []));
        if (sizes.length) measure(store, sizes);
        if (positions.length) move(store, new Map(positions));
        changeSelection("nodes", changes.getByType("select"));
      },
      onEdgesChange: (changes) => changeSelection("edges", changes.getByType("select")),
      onNodeDragStart: () => endGesture(store),
      onNodeDragStop: () => endGesture(store),
      onPaneClick: () => allow(store, undefined),
    };
  }, [store]);
}
