"use client";

import { useParams } from "next/navigation";
import { lazyPart } from "@/components/ui/lazy-part";
import { Page } from "@/components/ui/page";
import PlaybookNotFoundPage from "../not-found";

// Next loads this file with the builder too.
const UnsavedDrafts = lazyPart(
  async () => (await import("@/components/builder/drafts/unsaved-drafts")).UnsavedDrafts,
);

/** A playbook can be deleted while somebody has a draft of it. */
export default function DraftsOfMissingPlaybook() {
  const { name } = useParams<{ name: string }>();
  return (
    <Page width="narrow">
      <PlaybookNotFoundPage />
      <UnsavedDrafts savedNames={[]} only={name} />
    </Page>
  );
}
