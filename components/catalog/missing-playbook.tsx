"use client";

import { useParams } from "next/navigation";
import { Missing } from "@/components/shell/missing";
import { lazyPart } from "@/components/ui/lazy-part";
import { Page } from "@/components/ui/page";

// Next loads this file with the builder too.
const UnsavedDrafts = lazyPart(
  async () => (await import("@/components/builder/drafts/unsaved-drafts")).UnsavedDrafts,
);

/** A playbook can be deleted while somebody has a draft of it. */
export function MissingPlaybook() {
  const name = decodeURIComponent(useParams<{ name: string }>().name);
  return (
    <Page width="narrow">
      <Missing title={`There is no playbook named “${name}”`} href="/playbooks" wayOn="See all playbooks" />
      <UnsavedDrafts savedNames={[]} only={name} />
    </Page>
  );
}
