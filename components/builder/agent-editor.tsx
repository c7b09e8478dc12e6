import { createContext, type ReactNode, use, useState } from "react";
import { AgentDialog } from "@/components/catalog/agent-dialog";
import { putInCatalog } from "@/lib/builder/editor-store";
import type { Agent } from "@/lib/spec/agent";
import { useEditor, useEditorStore } from "./editor-context";

interface AgentRequest {
  /** The Agent to edit. Without it, one is created. */
  name?: string;
  initialTitle?: string;
  onSaved?: (agent: Agent) => void;
}

const AgentEditorContext = createContext<(request: AgentRequest) => void>(() => {});

/** Gives a function that opens the agent dialog over the canvas. */
export const useAgentEditor = () => use(AgentEditorContext);

export function AgentEditor({ children }: { children: ReactNode }) {
  const store = useEditorStore();
  const catalog = useEditor((state) => state.catalog);
  const [request, setRequest] = useState<AgentRequest>();

  function onSaved(agent: Agent) {
    putInCatalog(store, agent);
    request?.onSaved?.(agent);
    setRequest(undefined);
  }

  return (
    <AgentEditorContext value={setRequest}>
      {children}
      <AgentDialog
        open={request !== undefined}
        onOpenChange={() => setRequest(undefined)}
        name={request?.name}
        initialTitle={request?.initialTitle}
        catalog={catalog}
        onSaved={onSaved}
      />
    </AgentEditorContext>
  );
}
