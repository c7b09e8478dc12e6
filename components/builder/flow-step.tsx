import { ReactFlowProvider } from "@xyflow/react";
import { useState } from "react";
import { createCanvasStore } from "@/lib/builder/canvas-store";
import { AgentEditor } from "./agent-editor";
import { Canvas } from "./canvas/canvas";
import { CanvasContext } from "./canvas/canvas-context";
import { CanvasTools } from "./canvas/canvas-tools";
import { useEditor } from "./editor-context";
import { FlowProblems } from "./flow-problems";
import { FlowToolbar } from "./flow-toolbar";
import { Inspector } from "./inspector/inspector";
import { JsonTools, JsonView } from "./json-view";
import { Palette } from "./palette";

export function FlowStep() {
  const view = useEditor((state) => state.view);
  const [canvas] = useState(createCanvasStore);
  const isCanvas = view === "canvas";
  // The toolbar stays mounted across the toggle, so that it keeps the focus.
  return (
    <ReactFlowProvider>
      <CanvasContext value={canvas}>
        <AgentEditor>
          <div className="flex min-h-0 flex-1 flex-col">
            <FlowToolbar>{isCanvas ? <CanvasTools /> : <JsonTools />}</FlowToolbar>
            {isCanvas ? <BuilderView /> : <JsonView />}
          </div>
        </AgentEditor>
      </CanvasContext>
    </ReactFlowProvider>
  );
}

function BuilderView() {
  return (
    <div className="flex min-h-0 flex-1 overflow-x-auto">
      <Palette />
      <div className="flex min-w-80 flex-1 flex-col">
        <Canvas />
        <FlowProblems />
      </div>
      <Inspector />
    </div>
  );
}
