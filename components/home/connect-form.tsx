"use client";

import { useRouter } from "next/navigation";
import { useState } from "react";
import { connectModel } from "@/app/actions/models";
import { ConnectionFields } from "@/components/catalog/connection-fields";
import { ConnectionTest } from "@/components/catalog/connection-test";
import { FormElement } from "@/components/catalog/form-element";
import { SaveRefusal } from "@/components/catalog/save-refusal";
import { useResourceForm } from "@/components/catalog/use-resource-form";
import { Button } from "@/components/ui/button";
import { toast } from "@/components/ui/toast";
import { checkKeyIsKnown, type KeySources } from "@/lib/catalog/key-status";
import { firstRunModel } from "@/lib/catalog/presets";
import { titleOf } from "@/lib/spec/resource";

interface ConnectFormProps {
  environmentKeys: KeySources["environmentKeys"];
  /** Where to go once the model is saved. */
  next: string;
}

export function ConnectForm({ environmentKeys, next }: ConnectFormProps) {
  const router = useRouter();
  const [key, setKey] = useState("");
  const keySources = { secrets: [], environmentKeys };
  const form = useResourceForm({
    original: { resource: firstRunModel(environmentKeys) },
    hasOtherEdits: key !== "",
    check: ({ spec }) => (key.trim() ? [] : checkKeyIsKnown(spec, keySources)),
    send: ({ json }) => connectModel({ json, key }),
    onSaved(model) {
      toast(`Saved "${titleOf(model)}"`);
      router.push(next);
      router.refresh();
    },
  });
  return (
    <FormElement form={form} aria-label="Connect a model" className="card grid gap-3 p-5">
      <div>
        <ConnectionFields form={form} typedKey={key} onKeyChange={setKey} keySources={keySources} />
        <ConnectionTest form={form} typedKey={key}>
          <Button type="submit" variant="primary" loading={form.isSaving}>
            Save and continue
          </Button>
        </ConnectionTest>
      </div>
      <SaveRefusal form={form} />
    </FormElement>
  );
}
