import { useReactFlowStoreApi } from "@xyflow/react";
import { useCallback } from "react";
import type { Box } from "@/lib/spec/layout";

/** Gives a function that tells which part of the flow is on screen, in the flow's coordinates. */
export function useVisibleBox(): () => Box {
  const { viewportStore } = useReactFlowStoreApi();
  return useCallback(() => {
    const { transform, width, height } = viewportStore.getState();
    const [x, y, zoom] = transform;
    return { x: -x / zoom, y: -y / zoom, width: width / zoom, height: height / zoom };
  }, [viewportStore]);
}
