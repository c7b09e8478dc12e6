"use client";

import type { CatalogKind } from "@/lib/catalog/kinds";
import type { TitledId } from "@/lib/catalog/rows";
import type { ResourceOf } from "@/lib/spec/resource";
import { EditorFrame, useReturnToList } from "./editor-frame";
import { ResourceFields } from "./resource-fields";
import { type Original, useResourceForm } from "./use-resource-form";

interface ResourceEditorProps {
  original: Original<ResourceOf<CatalogKind>>;
  users: TitledId[];
  choices: TitledId[];
}

/** The form of any kind whose description says all there is to say. */
export function ResourceEditor({ original, users, choices }: ResourceEditorProps) {
  const form = useResourceForm({ original, onSaved: useReturnToList() });
  return (
    <EditorFrame form={form} users={users}>
      <ResourceFields form={form} choices={choices} />
    </EditorFrame>
  );
}
