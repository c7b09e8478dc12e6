"use client";

import { useParams } from "next/navigation";
import { Missing } from "@/components/shell/missing";
import { lazyPart } from "@/components/ui/lazy-part";

// Next loads this file with the builder too.
const UnsavedDrafts = lazyPart(
  async () => (await import("@/components/builder/drafts/unsaved-drafts")).UnsavedDrafts,
);

/** A playbook can be deleted while somebody has a draft of it. */
export function MissingPlaybook() {
  const name = decodeURIComponent(useParams<{ name: string }>().name);
  return (
    <div className="m-auto max-h-full w-full max-w-2xl overflow-y-auto p-4">
      <Missing title={`There is no playbook named “${name}”`} href="/playbooks" wayOn="See all playbooks" />
      <UnsavedDrafts savedNames={[]} only={name} />
    </div>
  );
}
