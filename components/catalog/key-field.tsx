"use client";

import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import type { KeyStatus } from "@/lib/catalog/key-status";

const HOW_KEYS_ARE_KEPT = "Stored encrypted, sent only to this address, and never shown again.";

interface KeyFieldProps {
  value: string;
  onChange: (key: string) => void;
  status: KeyStatus;
  isNeeded: boolean;
  error?: string;
  onRemove: () => void;
}

export function KeyField({ value, onChange, status, isNeeded, error, onRemove }: KeyFieldProps) {
  const namesSecret = status.state !== "none" && status.state !== "environment";
  const { placeholder, help, problem } = wordingOf(status, isNeeded);
  return (
    <Field
      label="API key"
      help={value ? HOW_KEYS_ARE_KEPT : help}
      error={!value && (error ?? problem)}
      className="col-span-full"
    >
      <div className="flex gap-2">
        <Input
          type="password"
          // Browsers ignore "off" here, and would fill in a saved password.
          autoComplete="new-password"
          placeholder={placeholder}
          value={value}
          onChange={({ target }) => onChange(target.value)}
        />
        {namesSecret && !value && <Button onClick={onRemove}>Remove key</Button>}
      </div>
    </Field>
  );
}

function wordingOf(status: KeyStatus, isNeeded: boolean) {
  switch (status.state) {
    case "none":
      return {
        placeholder: isNeeded ? "Paste your key" : "Only if the server asks for one",
        help: HOW_KEYS_ARE_KEPT,
      };
    case "environment":
      return {
        placeholder: `Using ${status.variable}`,
        help: `The server has a key in ${status.variable}. Leave this empty to use it.`,
      };
    case "stored":
      return { placeholder: "Type a new key to replace it", help: `A key is stored for ${status.origin}.` };
    case "other-origin":
      return {
        problem: `The stored key is only ever sent to ${status.origin}. Enter the key again for this address, or remove it.`,
      };
    case "missing":
      return { problem: "The key that this model names is not stored here. Enter it again, or remove it." };
  }
}
