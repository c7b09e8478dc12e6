"use client";

import { useParams } from "next/navigation";
import NotFoundPage from "@/app/not-found";
import { lazyPart } from "@/components/ui/lazy-part";
import { Page } from "@/components/ui/page";

// Next loads this file with the builder too.
const UnsavedDrafts = lazyPart(
  async () => (await import("@/components/builder/drafts/unsaved-drafts")).UnsavedDrafts,
);

/** A playbook can be deleted while somebody has a draft of it. */
export default function PlaybookNotFoundPage() {
  const { name } = useParams<{ name: string }>();
  return (
    <Page width="narrow">
      <NotFoundPage />
      <UnsavedDrafts savedNames={[]} only={name} />
    </Page>
  );
}
