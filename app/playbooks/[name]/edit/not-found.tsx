"use client";

import { useParams } from "next/navigation";
import NotFoundPage from "@/app/not-found";
import { UnsavedDrafts } from "@/components/builder/drafts/unsaved-drafts";
import { Page } from "@/components/ui/page";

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
