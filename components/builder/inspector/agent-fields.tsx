import { Pencil, Plus } from "lucide-react";
import { Field } from "@/components/ui/field";
import { IconButton } from "@/components/ui/icon-button";
import { Input } from "@/components/ui/input";
import { Select } from "@/components/ui/select";
import { assignAgent } from "@/lib/builder/flow-commands";
import { settingsOf } from "@/lib/spec/node-settings";
import { type FlowNode, isBuiltinAgent } from "@/lib/spec/playbook";
import { useAgentEditor } from "../agent-editor";
import { optionsOf } from "../catalog-options";
import { useEditor, useEditorStore } from "../editor-context";
import { FieldHints } from "./field-hints";
import { useNodeFields } from "./use-node-fields";

export function AgentFields({ node }: { node: FlowNode }) {
  const store = useEditorStore();
  const catalog = useEditor((state) => state.catalog);
  const { edit, errorOf } = useNodeFields(node);
  const openAgentEditor = useAgentEditor();
  const { agent } = settingsOf(node, catalog);
  const isBuiltin = isBuiltinAgent(node);
  const inherited = agent?.spec.model ? `The agent's (${agent.spec.model})` : "Default model";
  const assign = (name: string) => assignAgent(store, node.id, name);

  return (
    <>
      {!isBuiltin && (
        <Field label="Agent" error={errorOf("ref")}>
          <div className="flex gap-1">
            <Select
              className="flex-1"
              value={node.ref ?? ""}
              options={optionsOf(catalog, "Agent")}
              onChange={assign}
            />
            <IconButton
              label="Edit agent"
              icon={Pencil}
              variant="secondary"
              disabled={!node.ref}
              onClick={() => openAgentEditor({ name: node.ref, nodeId: node.id })}
            />
            <IconButton
              label="Create agent"
              icon={Plus}
              variant="secondary"
              onClick={() =>
                openAgentEditor({
                  nodeId: node.id,
                  initialTitle: agent ? undefined : node.label,
                  onSaved: ({ metadata }) => assign(metadata.name),
                })
              }
            />
          </div>
        </Field>
      )}
      <FieldHints nodeId={node.id} field="ref" />
      <Field label="Model" help={isBuiltin && "The Model that answers."} error={errorOf("model")}>
        <Select
          value={node.model ?? ""}
          options={[{ value: "", label: inherited }, ...optionsOf(catalog, "Model")]}
          onChange={(model) => edit({ model: model || undefined })}
        />
      </Field>
      {!isBuiltin && (
        <Field
          label="Output Key"
          help={`Later agents read the answer as {${node.outputKey || agent?.spec.outputKey || "key"}}.`}
          error={errorOf("outputKey")}
        >
          <Input
            value={node.outputKey ?? ""}
            placeholder={agent?.spec.outputKey}
            spellCheck={false}
            className="font-mono"
            onChange={({ target }) => edit({ outputKey: target.value || undefined })}
          />
        </Field>
      )}
      <FieldHints nodeId={node.id} field="outputKey" />
    </>
  );
}
