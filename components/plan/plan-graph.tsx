import clsx from "clsx";
import { useMemo } from "react";
import { useFocus, useFocused } from "@/components/trace/focus-context";
import { GraphView, ROOM_AROUND_PX } from "@/components/trace/lazy-parts";
import type { PlanView } from "@/lib/chat/plan-view";
import type { TurnView } from "@/lib/chat/turn-view";
import { SYNTHESIS_NODE } from "@/lib/planner/op";
import { layOutInLayers } from "@/lib/trace/layered-layout";
import { graphOfPlan, progressOfPlan } from "@/lib/trace/plan-graph";

function useDrawing(plan: PlanView["plan"] | undefined, hasSynthesis = false) {
  return useMemo(() => {
    const graph = graphOfPlan(plan, hasSynthesis || Boolean(plan?.withSynthesis));
    return { graph, layout: layOutInLayers(graph) };
  }, [plan, hasSynthesis]);
}

/** A plan that has not run, inside something that scrolls. */
export function PlanGraph({ plan }: { plan: PlanView["plan"] }) {
  const drawing = useDrawing(plan);
  return (
    <figure
      aria-label="Plan graph"
      style={{ height: drawing.layout.size.height + ROOM_AROUND_PX }}
      className="flex max-h-80 min-h-28 overflow-hidden rounded-lg border bg-canvas"
    >
      <GraphView {...drawing} isInline />
    </figure>
  );
}

/** A planned turn's graph as it runs and grows, in the side panel. */
export function LivePlan({ turn }: { turn?: TurnView }) {
  const { reveal } = useFocus();
  const selectedId = useFocused((focus) => focus.nodeId);
  const hasSynthesis = [...(turn?.steps.values() ?? [])].some(({ nodeId }) => nodeId === SYNTHESIS_NODE);
  const drawing = useDrawing(turn?.planned?.plan, hasSynthesis);
  const progress = useMemo(() => turn && progressOfPlan(drawing.graph, turn), [drawing, turn]);

  function select(nodeId: string) {
    reveal({ runId: turn?.runId, nodeId, stepId: progress?.nodes.get(nodeId)?.stepIds.at(-1) });
  }

  return (
    <section
      aria-label="Flow"
      style={{ height: drawing.layout.size.height + ROOM_AROUND_PX }}
      className={clsx("flex min-h-32 shrink-0 border-b bg-canvas", turn && "max-h-[45%]")}
    >
      <GraphView {...drawing} progress={progress} selectedId={selectedId} onSelect={turn && select} />
    </section>
  );
}
