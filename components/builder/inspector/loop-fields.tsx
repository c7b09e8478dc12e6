import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { parseCondition } from "@/lib/spec/condition";
import { DEFAULTS } from "@/lib/spec/limits";
import type { FlowNode } from "@/lib/spec/playbook";
import { NumberInput } from "./number-input";
import { useNodeFields } from "./use-node-fields";

export function LoopFields({ node }: { node: FlowNode }) {
  const { edit, errorOf } = useNodeFields(node);
  const { exitWhen = "" } = node;
  return (
    <>
      <Field label="Rounds" help="The most times that it runs its children." error={errorOf("maxIterations")}>
        <NumberInput
          value={node.maxIterations}
          fallback={DEFAULTS.loopRounds}
          onChange={(maxIterations) => edit({ maxIterations })}
        />
      </Field>
      <Field
        label="Exit when"
        help="Compares an Output Key after each round, and ends the loop if it holds."
        error={exitWhen.trim() && parseCondition(exitWhen).problem}
      >
        <Input
          value={exitWhen}
          placeholder="e.g. verdict == approved"
          spellCheck={false}
          className="font-mono"
          onChange={({ target }) => edit({ exitWhen: target.value || undefined })}
        />
      </Field>
    </>
  );
}
