import { type FitViewOptions, useReactFlow } from "@xyflow/react";
import { Maximize, Network, ZoomIn, ZoomOut } from "lucide-react";
import { Button } from "@/components/ui/button";
import { IconButton } from "@/components/ui/icon-button";
import { tidy } from "@/lib/builder/flow-commands";
import { useEditor, useEditorStore } from "../editor-context";
import { StepButton } from "../step-navigation";

export const FIT = { padding: "28px", maxZoom: 1 } satisfies FitViewOptions;

export function CanvasTools() {
  const store = useEditorStore();
  const { fitView, zoomIn, zoomOut } = useReactFlow();
  const isEmpty = useEditor(({ analysis }) => analysis.tree.roots.length === 0);

  function tidyAndFit() {
    tidy(store);
    fitView(FIT);
  }

  return (
    <>
      <div className="flex flex-1 items-center gap-0.5">
        <Button size="sm" variant="ghost" icon={Network} disabled={isEmpty} onClick={tidyAndFit}>
          Tidy
        </Button>
        <span className="mx-1 h-4 border-l" />
        <IconButton size="sm" label="Zoom out" icon={ZoomOut} onClick={() => zoomOut()} />
        <IconButton size="sm" label="Zoom in" icon={ZoomIn} onClick={() => zoomIn()} />
        <IconButton
          size="sm"
          label="Fit to view"
          icon={Maximize}
          disabled={isEmpty}
          onClick={() => fitView(FIT)}
        />
      </div>
      <StepButton to="resources" variant="ghost" size="sm" />
    </>
  );
}
