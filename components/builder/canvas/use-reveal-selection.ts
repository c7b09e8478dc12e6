import { useReactFlow } from "@xyflow/react";
import { useEffect } from "react";
import { CARD, isInside } from "@/lib/spec/layout";
import { flowOf } from "@/lib/spec/playbook";
import { useEditorStore } from "../editor-context";
import { useVisibleBox } from "./use-visible-box";

/** Pans to a node that is added or selected out of sight, as by a click on its problem. */
export function useRevealSelection(): void {
  const store = useEditorStore();
  const visibleBox = useVisibleBox();
  const { setCenter, getZoom } = useReactFlow();
  useEffect(
    () =>
      store.subscribe(({ selection, playbook }, previous) => {
        // A card that was picked with the pointer must stay under it.
        const isPointedAt = () => document.querySelector(".react-flow__node:hover") !== null;
        if (selection === previous.selection || selection.nodes.length !== 1 || isPointedAt()) return;
        const node = flowOf(playbook.spec).nodes.find(({ id }) => id === selection.nodes[0]);
        if (!node) return;
        const middle = { x: node.position.x + CARD.width / 2, y: node.position.y + CARD.height / 2 };
        if (!isInside(middle, visibleBox())) setCenter(middle.x, middle.y, { zoom: getZoom() });
      }),
    [store, visibleBox, setCenter, getZoom],
  );
}
