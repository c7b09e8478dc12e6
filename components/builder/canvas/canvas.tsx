import "./canvas.css";
import { Background, ReactFlow } from "@xyflow/react";
import { Workflow, X } from "lucide-react";
import { useMemo, useState } from "react";
import { Callout } from "@/components/ui/callout";
import { EmptyState } from "@/components/ui/empty-state";
import { IconButton } from "@/components/ui/icon-button";
import { canvasEdgesOf, createNodeSelector } from "@/lib/builder/canvas-elements";
import { NOTHING_SELECTED } from "@/lib/builder/editor-store";
import { allow, remove, select } from "@/lib/builder/flow-commands";
import { useEditor, useEditorStore } from "../editor-context";
import { useShortcuts } from "../use-shortcuts";
import { FIT } from "./canvas-tools";
import { Link } from "./link";
import { NodeCard } from "./node-card";
import { useElementChanges } from "./use-element-changes";
import { usePaletteDrop } from "./use-palette-drop";
import { useRevealSelection } from "./use-reveal-selection";
import { useWiring } from "./use-wiring";

const NODE_TYPES = { card: NodeCard };
const EDGE_TYPES = { link: Link };

/** Leaves room for a few rows of cards on a laptop's screen. */
const EMPTY_VIEWPORT = { x: 0, y: 0, zoom: 0.75 };

export function Canvas() {
  const store = useEditorStore();
  const [selectNodes] = useState(createNodeSelector);
  const nodes = useEditor(selectNodes);
  const tree = useEditor(({ analysis }) => analysis.tree);
  const selectedEdges = useEditor(({ selection }) => selection.edges);
  const edges = useMemo(() => canvasEdgesOf(tree, selectedEdges), [tree, selectedEdges]);
  // On an empty canvas, fitting would wait for the first card and pull it from under the pointer.
  const [opensWithNodes] = useState(nodes.length > 0);

  const changes = useElementChanges();
  const wiring = useWiring();
  const paletteDrop = usePaletteDrop();
  useRevealSelection();
  const removeSelected = () => remove(store, store.getState().selection);
  useShortcuts({
    delete: removeSelected,
    backspace: removeSelected,
    escape: () => select(store, NOTHING_SELECTED),
  });

  return (
    <section aria-label="Canvas" className="flow-canvas relative min-h-0 flex-1" {...paletteDrop}>
      <ReactFlow
        nodes={nodes}
        edges={edges}
        nodeTypes={NODE_TYPES}
        edgeTypes={EDGE_TYPES}
        fitView={opensWithNodes}
        fitViewOptions={FIT}
        defaultViewport={EMPTY_VIEWPORT}
        minZoom={0.1}
        maxZoom={1.5}
        deleteKeyCode={null}
        elevateEdgesOnSelect={false}
        zoomOnDoubleClick={false}
        {...changes}
        {...wiring}
      >
        <Background gap={24} size={1.5} />
      </ReactFlow>
      {nodes.length === 0 && (
        <EmptyState icon={Workflow} title="Draw your flow" className="pointer-events-none absolute inset-0">
          Drag an agent here from the palette, or click one. For several agents, start with a Sequential,
          Parallel or Loop, and draw a wire from its lower dot to each child.
        </EmptyState>
      )}
      <Refusal />
    </section>
  );
}

/** Lets the pointer through, since it can appear over the very card that a wire is heading for. */
function Refusal() {
  const store = useEditorStore();
  const refusal = useEditor((state) => state.refusal);
  if (!refusal) return null;
  return (
    <Callout
      tone="error"
      className="pointer-events-none absolute inset-x-4 bottom-5 mx-auto max-w-3xl animate-appear shadow-float"
      action={
        <IconButton
          label="Dismiss"
          icon={X}
          size="xs"
          className="pointer-events-auto"
          onClick={() => allow(store, undefined)}
        />
      }
    >
      {refusal}
    </Callout>
  );
}
