import { type HandleBounds, useConnection, useReactFlowStoreApi } from "@xyflow/react";
import { useMemo } from "react";
import { allow, connect } from "@/lib/builder/flow-commands";
import { useEditorStore } from "../editor-context";
import type { CanvasProps } from "./use-element-changes";

/** A wire can be drawn down from a parent, or up from a child. */
function edgeBetween({ nodeId, type }: HandleBounds, otherId: string) {
  return type === "source" ? { source: nodeId, target: otherId } : { source: otherId, target: nodeId };
}

function cardIdUnder(event: MouseEvent | TouchEvent): string | undefined {
  const pointer = "changedTouches" in event ? event.changedTouches[0] : event;
  const element = pointer && document.elementFromPoint(pointer.clientX, pointer.clientY);
  return element?.closest<HTMLElement>(".react-flow__node")?.dataset.id;
}

/** Drawing an edge. The whole card is the target, and a refusal shows before the wire is let go. */
export function useWiring(): CanvasProps {
  const store = useEditorStore();
  const { connectionStore } = useReactFlowStoreApi();
  return useMemo(() => {
    function hover(id?: string) {
      const { fromHandle } = connectionStore.getState().connection;
      if (!fromHandle) return;
      const { tree } = store.getState().analysis;
      allow(store, id === undefined ? undefined : tree.refuseEdge(edgeBetween(fromHandle, id))?.message);
    }

    return {
      connectOnClick: false,
      connectionRadius: 0,
      onNodeMouseEnter: (_event, { id }) => hover(id),
      onNodeMouseLeave: () => hover(),
      onConnectEnd(event, { fromHandle }) {
        const id = cardIdUnder(event);
        if (fromHandle && id !== undefined) connect(store, edgeBetween(fromHandle, id));
      },
    };
  }, [store, connectionStore]);
}

/** While a wire is being drawn, whether this card would take it. */
export function useWireVerdict(id: string): "accepts" | "refuses" | undefined {
  const store = useEditorStore();
  return useConnection(({ fromHandle }) => {
    if (!fromHandle || fromHandle.nodeId === id) return undefined;
    return store.getState().analysis.tree.refuseEdge(edgeBetween(fromHandle, id)) ? "refuses" : "accepts";
  });
}
