"use client";

import { useState } from "react";
import { Field } from "@/components/ui/field";
import { errorAt, withSpecValue } from "@/lib/catalog/form-values";
import { type KeySources, keyStatusOf } from "@/lib/catalog/key-status";
import { type Preset, presetOf, withPreset } from "@/lib/catalog/presets";
import { HOSTED_BASE_URLS, type Model } from "@/lib/spec/model";
import { KeyField } from "./key-field";
import { PresetPicker } from "./preset-picker";
import { SpecField } from "./spec-field";
import type { ResourceForm } from "./use-resource-form";

interface ConnectionFieldsProps {
  form: ResourceForm<Model>;
  typedKey: string;
  onKeyChange: (key: string) => void;
  keySources: KeySources;
}

/** Provider, model id, address and key. */
export function ConnectionFields({ form, typedKey, onKeyChange, keySources }: ConnectionFieldsProps) {
  const { draft, setDraft } = form;
  // Remembered, so that giving Ollama another address does not turn it into "OpenAI-compatible".
  const [chosen, setChosen] = useState<Preset>();
  const preset = chosen?.provider === draft.spec.provider ? chosen : presetOf(draft.spec);
  const hostedAddress = HOSTED_BASE_URLS[draft.spec.provider];

  function choose(next: Preset) {
    setChosen(next);
    setDraft(withPreset(draft, next));
    // A key typed for one provider must not be sent to the next.
    onKeyChange("");
  }

  return (
    <div className="grid gap-4 sm:grid-cols-2">
      <Field label="Provider" className="col-span-full">
        <PresetPicker value={preset} onChange={choose} />
      </Field>
      <SpecField
        form={form}
        field={{ label: "Model id", path: ["model"], control: "identifier", help: preset?.modelHelp }}
      />
      <SpecField
        form={form}
        field={{
          label: "Address",
          path: ["baseUrl"],
          control: "identifier",
          placeholder: hostedAddress,
          help: hostedAddress
            ? "Leave empty unless you use a proxy."
            : "The server's base URL, often ending in /v1.",
        }}
      />
      <KeyField
        value={typedKey}
        onChange={onKeyChange}
        status={keyStatusOf(draft.spec, keySources)}
        isNeeded={preset?.needsKey ?? false}
        error={errorAt(form.errors, ["spec", "secret"])}
        onRemove={() => setDraft(withSpecValue(draft, ["secret"], undefined))}
      />
    </div>
  );
}
