import { useShallow } from "zustand/react/shallow";
import { SelectionCommands } from "../canvas/commands/selection-commands";
import { useEditor } from "../editor-context";
import { NodeInspector } from "../lazy-parts";
import { FlowSettings } from "./flow-settings";
import { Panel } from "./panel";

export function Inspector() {
  const nodes = useEditor(
    useShallow(({ selection, analysis }) => selection.nodes.flatMap((id) => analysis.tree.node(id) ?? [])),
  );
  const [node] = nodes;
  return (
    <aside aria-label="Inspector" className="flex w-68 shrink-0 flex-col border-l bg-surface">
      {!node && <FlowSettings />}
      {node &&
        (nodes.length === 1 ? (
          <NodeInspector key={node.type} node={node} />
        ) : (
          <SeveralNodes count={nodes.length} />
        ))}
    </aside>
  );
}

function SeveralNodes({ count }: { count: number }) {
  return (
    <Panel title={`${count} nodes`} subtitle="Drag one to move them all.">
      <SelectionCommands />
    </Panel>
  );
}
