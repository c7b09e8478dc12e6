"use client";

import { useState } from "react";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Select } from "@/components/ui/select";
import { Textarea } from "@/components/ui/textarea";
import { errorAt, readNumber, withSpecValue } from "@/lib/catalog/form-values";
import type { FieldDescription } from "@/lib/catalog/kind-description";
import { byTitle, type TitledId } from "@/lib/catalog/rows";
import { valueAt } from "@/lib/spec/json";
import type { Resource } from "@/lib/spec/resource";
import type { ResourceForm } from "./use-resource-form";

interface SpecFieldProps<R extends Resource> {
  field: FieldDescription;
  form: ResourceForm<R>;
  /** What a reference can point at. */
  choices?: TitledId[];
}

export function SpecField<R extends Resource>({ field, form, choices = [] }: SpecFieldProps<R>) {
  return (
    <Field
      label={field.label}
      help={field.help}
      error={errorAt(form.errors, ["spec", ...field.path])}
      className={field.control === "long-text" ? "col-span-full" : undefined}
    >
      <Control
        field={field}
        choices={choices}
        value={valueAt(form.draft.spec, field.path)}
        onChange={(value) => form.setDraft(withSpecValue(form.draft, field.path, value))}
      />
    </Field>
  );
}

interface ControlProps {
  field: FieldDescription;
  choices: TitledId[];
  value: unknown;
  onChange: (value: unknown) => void;
}

function Control(props: ControlProps) {
  const { field, choices, value, onChange } = props;
  const shared = { value: String(value ?? ""), placeholder: field.placeholder };
  const setText = (text: string) => onChange(text || undefined);
  switch (field.control) {
    case "number":
      return <NumberControl {...props} />;
    case "long-text":
      return <Textarea {...shared} rows={6} onChange={({ target }) => setText(target.value)} />;
    case "identifier":
      return (
        <Input
          {...shared}
          spellCheck={false}
          autoCapitalize="none"
          className="font-mono"
          onChange={({ target }) => setText(target.value.trim())}
        />
      );
    case "reference": {
      const options = choices
        .filter(({ kind }) => kind === field.to)
        .sort(byTitle)
        .map(({ name, title }) => ({ value: name, label: title }));
      return (
        <Select
          value={shared.value}
          options={[{ value: "", label: field.placeholder ?? "None" }, ...options]}
          onChange={setText}
        />
      );
    }
  }
}

function NumberControl({ field, value, onChange }: ControlProps) {
  // "0." and "0.50" are kept as typed for as long as they mean the document's value.
  const [typed, setTyped] = useState("");
  return (
    <Input
      inputMode="decimal"
      placeholder={field.placeholder}
      value={readNumber(typed) === value ? typed : String(value ?? "")}
      onChange={({ target }) => {
        setTyped(target.value);
        onChange(readNumber(target.value));
      }}
    />
  );
}
