"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { Button, ButtonLink } from "@/components/ui/button";
import { Page } from "@/components/ui/page";
import { PageHeader } from "@/components/ui/page-header";
import { toast } from "@/components/ui/toast";
import { listAddress } from "@/lib/catalog/addresses";
import { type CatalogKind, descriptionOf } from "@/lib/catalog/kinds";
import type { TitledId } from "@/lib/catalog/rows";
import { type Resource, type ResourceOf, titleOf } from "@/lib/spec/resource";
import { FormElement } from "./form-element";
import { SaveRefusal } from "./save-refusal";
import type { ResourceForm } from "./use-resource-form";
import { UsedBy } from "./used-by";

interface EditorFrameProps<R extends ResourceOf<CatalogKind>> {
  form: ResourceForm<R>;
  users: TitledId[];
  children: ReactNode;
}

/** The page around a catalog form: its heading, and a bar with Save that stays in view. */
export function EditorFrame<R extends ResourceOf<CatalogKind>>({
  form,
  users,
  children,
}: EditorFrameProps<R>) {
  const { kind, noun, plural } = descriptionOf(form.draft.kind);
  return (
    <FormElement form={form} className="flex min-h-0 flex-1 flex-col">
      <Page>
        <PageHeader
          title={form.isNew ? `New ${noun}` : titleOf(form.draft)}
          back={{ href: listAddress(kind), label: plural }}
          description={
            users.length > 0 && (
              <>
                Used by <UsedBy users={users} most={8} />
              </>
            )
          }
        />
        <div className="card p-5">{children}</div>
      </Page>
      <div className="border-t bg-surface">
        <div className="mx-auto grid max-w-5xl gap-2.5 px-4 py-2.5 sm:px-6">
          <SaveRefusal form={form} />
          <div className="flex items-center gap-2">
            <span className="flex-1 text-faint">{form.isDirty && "Unsaved changes"}</span>
            <ButtonLink href={listAddress(kind)}>Cancel</ButtonLink>
            <Button type="submit" variant="primary" loading={form.isSaving}>
              {form.isNew ? "Create" : "Save"} {noun}
            </Button>
          </div>
        </div>
      </div>
    </FormElement>
  );
}

/** What follows a save on such a page. */
export function useReturnToList() {
  const router = useRouter();
  return (saved: Resource) => {
    toast(`Saved "${titleOf(saved)}"`);
    router.push(listAddress(saved.kind));
    // Otherwise Back would show the form as it was before the save.
    router.refresh();
  };
}
