import "@xyflow/react/dist/style.css";
import { type Edge, type Node, ReactFlow, useEdgesState, useNodesState } from "@xyflow/react";
import { createRoot } from "react-dom/client";

/** Put in by the bundler. */
declare const ELEMENTS: { nodes: Node[]; edges: Edge[] };

/** React Flow as it comes: its own nodes, edges and styles, with nothing added. */
function StockFlow() {
  const [nodes, , onNodesChange] = useNodesState(ELEMENTS.nodes);
  const [edges, , onEdgesChange] = useEdgesState(ELEMENTS.edges);
  return (
    <ReactFlow
      nodes={nodes}
      edges={edges}
      onNodesChange={onNodesChange}
      onEdgesChange={onEdgesChange}
      minZoom={0.05}
      fitView
      fitViewOptions={{ padding: "28px" }}
    />
  );
}

const container = document.querySelector("main");
if (container) createRoot(container).render(<StockFlow />);
