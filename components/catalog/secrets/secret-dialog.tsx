"use client";

import { useRouter } from "next/navigation";
import { type FormEvent, useId, useState, useTransition } from "react";
import { saveSecret } from "@/app/actions/secrets";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { toast } from "@/components/ui/toast";
import { reach } from "@/lib/http/action-result";
import { originOf } from "@/lib/spec/address";
import { NAME_PATTERN, NAME_RULE } from "@/lib/spec/names";
import type { SecretSummary } from "@/lib/spec/secret";
import { IdentifierInput } from "../identifier-input";
import { HOW_SECRETS_ARE_KEPT, SecretInput } from "./secret-input";

/** Creates a secret or, given one, replaces its value. */
export function SecretDialog({ secret, onClose }: { secret?: SecretSummary; onClose: () => void }) {
  const router = useRouter();
  const formId = useId();
  const isNew = !secret;
  const [name, setName] = useState(secret?.name ?? "");
  const [origin, setOrigin] = useState(secret?.origin ?? "");
  const [value, setValue] = useState("");
  const [showsErrors, setShowsErrors] = useState(false);
  const [refusal, setRefusal] = useState<string>();
  const [isSaving, startSaving] = useTransition();
  const faults = {
    name: !NAME_PATTERN.test(name) && `For a name, ${NAME_RULE}.`,
    origin: !originOf(origin) && "Give a full address that starts with http:// or https://.",
    value: !value.trim() && "Paste the key, token or password.",
  };

  function submit(event: FormEvent) {
    event.preventDefault();
    if (Object.values(faults).some(Boolean)) return setShowsErrors(true);
    startSaving(async () => {
      const result = await reach(saveSecret({ name, origin, value: value.trim(), isNew }));
      if (!result.ok) return setRefusal(result.error.message);
      toast(`Saved "${name}"`);
      router.refresh();
      onClose();
    });
  }

  return (
    <Dialog
      open
      onOpenChange={onClose}
      size="sm"
      title={isNew ? "New secret" : `Replace "${name}"`}
      description={!isNew && `Whatever uses it sends the new value to ${origin} from its next call on.`}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" form={formId} variant="primary" loading={isSaving}>
            {isNew ? "Create secret" : "Replace value"}
          </Button>
        </>
      }
    >
      <form id={formId} noValidate onSubmit={submit} className="grid gap-4">
        {isNew && (
          <>
            <Field
              label="Name"
              help="Models and MCP servers refer to it by this."
              error={showsErrors && faults.name}
            >
              <IdentifierInput value={name} placeholder="order-desk-token" onChange={setName} />
            </Field>
            <Field
              label="Address"
              help="Only its origin counts: scheme, host and port."
              error={showsErrors && faults.origin}
            >
              <IdentifierInput value={origin} placeholder="https://example.com" onChange={setOrigin} />
            </Field>
          </>
        )}
        <Field label="Value" help={HOW_SECRETS_ARE_KEPT} error={showsErrors && faults.value}>
          <SecretInput value={value} onChange={setValue} />
        </Field>
        {refusal && <Callout tone="error">{refusal}</Callout>}
      </form>
    </Dialog>
  );
}
