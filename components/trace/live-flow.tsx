import { useMemo, useState } from "react";
import { useChat } from "@/components/playground/conversation-context";
import { runAddress } from "@/lib/chat/addresses";
import type { TurnView } from "@/lib/chat/turn-view";
import type { Playbook } from "@/lib/spec/playbook";
import { graphOfFlow, withSteps } from "@/lib/trace/graph";
import { layOut } from "@/lib/trace/graph-layout";
import { progressOf } from "@/lib/trace/progress";
import { useFocus, useFocused } from "./focus-context";
import { GraphView, ROOM_AROUND_PX } from "./lazy-parts";
import { Hint, Unready } from "./parts";
import { useFetched } from "./use-fetched";

/** The playbook as the turn used it or, before any, as it is saved. */
function usePlaybook(runId: string | undefined) {
  const name = useChat((state) => state.playbook);
  const saved = `/api/v1/playbooks/${encodeURIComponent(name)}`;
  const fetched = useFetched<Playbook>(runId ? `${runAddress(runId)}/playbook` : saved);
  // The last one stays up while the next is fetched, since it is nearly always the same.
  const [shown, setShown] = useState(fetched.value);
  if (fetched.value && fetched.value !== shown) setShown(fetched.value);
  return { ...fetched, value: fetched.error ? undefined : shown };
}

export function LiveFlow({ turn }: { turn: TurnView | undefined }) {
  const { reveal } = useFocus();
  const selectedId = useFocused((focus) => focus.nodeId);
  const playbook = usePlaybook(turn?.runId);
  const flow = playbook.value?.spec.flow;
  const drawn = useMemo(() => graphOfFlow(flow), [flow]);
  const graph = useMemo(() => (turn ? withSteps(drawn, turn) : drawn), [drawn, turn]);
  const layout = useMemo(() => layOut(graph), [graph]);
  const progress = useMemo(() => progressOf(graph, turn), [graph, turn]);

  function select(nodeId: string) {
    reveal({ runId: turn?.runId, nodeId, stepId: progress.nodes.get(nodeId)?.stepIds.at(-1) });
  }

  return (
    <section
      aria-label="Flow"
      style={{ height: playbook.value && layout.size.height + ROOM_AROUND_PX }}
      className={`flex min-h-32 shrink-0 border-b bg-canvas ${turn ? "max-h-[38%]" : "max-h-[75%]"}`}
    >
      {!playbook.value && <Unready fetched={playbook} />}
      {playbook.value && !graph.length && <Hint>There are no steps to draw yet.</Hint>}
      {playbook.value && graph.length > 0 && (
        <GraphView
          graph={graph}
          layout={layout}
          progress={turn && progress}
          selectedId={selectedId}
          onSelect={turn && select}
        />
      )}
    </section>
  );
}
