"use client";

import { useState } from "react";
import { saveModel } from "@/app/actions/models";
import type { KeySources } from "@/lib/catalog/key-status";
import type { TitledId } from "@/lib/catalog/rows";
import type { Model } from "@/lib/spec/model";
import { ConnectionFields } from "./connection-fields";
import { ConnectionTest } from "./connection-test";
import { EditorFrame, useReturnToList } from "./editor-frame";
import { FormSection } from "./form-section";
import { ResourceFields } from "./resource-fields";
import { type Original, useResourceForm } from "./use-resource-form";

interface ModelEditorProps {
  original: Original<Model>;
  users: TitledId[];
  keySources: KeySources;
}

export function ModelEditor({ original, users, keySources }: ModelEditorProps) {
  const [key, setKey] = useState("");
  const form = useResourceForm({
    original,
    hasOtherEdits: key !== "",
    send: ({ json, etag }) => saveModel({ json, key }, etag),
    onSaved: useReturnToList(),
  });
  return (
    <EditorFrame form={form} users={users}>
      <ResourceFields form={form}>
        <FormSection title="Connection">
          <ConnectionFields form={form} typedKey={key} onKeyChange={setKey} keySources={keySources} />
          <ConnectionTest form={form} typedKey={key} />
        </FormSection>
      </ResourceFields>
    </EditorFrame>
  );
}
