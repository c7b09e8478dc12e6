"use client";

import { useHasRole } from "@/components/shell/caller";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Select } from "@/components/ui/select";
import { errorAt } from "@/lib/catalog/form-values";
import { keySlotOf, withSecret } from "@/lib/catalog/key-slot";
import { type KeySources, type KeyStatus, keyStatusOf } from "@/lib/catalog/key-status";
import { originOf } from "@/lib/spec/address";
import type { Resource } from "@/lib/spec/resource";
import { HOW_SECRETS_ARE_KEPT, SecretInput } from "./secrets/secret-input";
import type { ResourceForm } from "./use-resource-form";

interface KeyFieldProps<R extends Resource> {
  label: string;
  form: ResourceForm<R>;
  sources: KeySources;
  /** While there is no key. */
  placeholder?: string;
}

/** A credential to type, or one of the secrets that are stored for the resource's address. */
export function KeyField<R extends Resource>({ label, form, sources, placeholder }: KeyFieldProps<R>) {
  const { draft, typedKey, setTypedKey } = form;
  const slot = keySlotOf(draft);
  const managesSecrets = useHasRole("admin");
  if (!slot) return null;
  if (!managesSecrets) {
    return (
      <Field label={label} className="col-span-full">
        <Input readOnly value={slot.secret ? "Kept as a secret" : "None is stored"} />
      </Field>
    );
  }
  const wording = wordingOf(keyStatusOf(draft, sources));
  const stored = sources.secrets.filter(({ origin }) => origin === originOf(slot.address));
  const error = errorAt(form.errors, ["spec", ...slot.path]);

  function choose(secret: string) {
    form.setDraft(withSecret(draft, secret || undefined));
    setTypedKey("");
  }

  return (
    <div className="col-span-full grid auto-cols-fr gap-4 sm:grid-flow-col">
      <Field
        label={label}
        help={typedKey ? HOW_SECRETS_ARE_KEPT : wording.help}
        error={!typedKey && (error ?? wording.problem)}
      >
        <div className="flex gap-2">
          <SecretInput
            placeholder={wording.placeholder ?? placeholder}
            value={typedKey}
            onChange={setTypedKey}
          />
          {slot.secret && !typedKey && <Button onClick={() => choose("")}>Remove key</Button>}
        </div>
      </Field>
      {stored.length > 0 && (
        <Field label="Stored secret" help="Those that are stored for this address.">
          <Select
            value={stored.find(({ name }) => name === slot.secret)?.name ?? ""}
            options={[
              { value: "", label: "None" },
              ...stored.map(({ name }) => ({ value: name, label: name })),
            ]}
            onChange={choose}
          />
        </Field>
      )}
    </div>
  );
}

function wordingOf(status: KeyStatus) {
  switch (status.state) {
    case "none":
      return { help: HOW_SECRETS_ARE_KEPT };
    case "environment":
      return {
        placeholder: `Using ${status.variable}`,
        help: `The server has a key in ${status.variable}. Leave this empty to use it.`,
      };
    case "stored":
      return { placeholder: "Type to replace it", help: `A key is stored for ${status.origin}.` };
    case "other-origin":
      return {
        problem: `The stored key is only ever sent to ${status.origin}. Enter the key again for this address, or remove it.`,
      };
    case "missing":
      return { problem: "The secret that this names is not stored here. Enter the key again, or remove it." };
  }
}
