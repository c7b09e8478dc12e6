"use client";

import clsx from "clsx";
import type { ReactNode } from "react";
import { errorAt } from "@/lib/catalog/form-values";
import { type CatalogKind, descriptionOf } from "@/lib/catalog/kinds";
import type { TitledId } from "@/lib/catalog/rows";
import type { ResourceOf } from "@/lib/spec/resource";
import { FormSection } from "./form-section";
import { MetadataFields } from "./metadata-fields";
import { SpecField } from "./spec-field";
import type { ResourceForm } from "./use-resource-form";

const COLUMNS = { 2: "sm:grid-cols-2", 3: "sm:grid-cols-3" };

interface ResourceFieldsProps<R extends ResourceOf<CatalogKind>> {
  form: ResourceForm<R>;
  choices?: TitledId[];
  /** Sections that the kind's description cannot express. They come first. */
  children?: ReactNode;
}

export function ResourceFields<R extends ResourceOf<CatalogKind>>({
  form,
  choices,
  children,
}: ResourceFieldsProps<R>) {
  const { draft, setDraft, isNew, errors } = form;
  const { sections, titlePlaceholder, descriptionHelp } = descriptionOf(draft.kind);
  return (
    <div className="grid grid-cols-1 gap-5 md:grid-cols-[17rem_minmax(0,1fr)]">
      <div className="max-md:border-b max-md:pb-5 md:border-r md:pr-5">
        <FormSection title="About">
          <MetadataFields
            metadata={draft.metadata}
            onChange={(metadata) => setDraft({ ...draft, metadata })}
            isNew={isNew}
            errors={{ name: errorAt(errors, ["metadata", "name"]) }}
            titlePlaceholder={titlePlaceholder}
            descriptionHelp={descriptionHelp}
          />
        </FormSection>
      </div>
      <div>
        {children}
        {sections.map(({ title, columns, fields }) => (
          <FormSection key={title} title={title}>
            <div className={clsx("grid gap-4", COLUMNS[columns])}>
              {fields.map((field) => (
                <SpecField key={field.label} field={field} form={form} choices={choices} />
              ))}
            </div>
          </FormSection>
        ))}
      </div>
    </div>
  );
}
