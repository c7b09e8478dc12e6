import { Workflow } from "lucide-react";
import type { Metadata } from "next";
import { UnsavedDrafts } from "@/components/builder/drafts/unsaved-drafts";
import { CreateLink } from "@/components/catalog/create-link";
import { PlaybookList } from "@/components/catalog/playbook-list";
import { ImportButton } from "@/components/transfer/import-button";
import { ButtonLink } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { EmptyState } from "@/components/ui/empty-state";
import { Page } from "@/components/ui/page";
import { PageHeader } from "@/components/ui/page-header";
import { playbookRows } from "@/lib/catalog/playbook-rows";
import { getStudio } from "@/lib/studio/current";

export const metadata: Metadata = { title: "Playbooks" };

export default async function PlaybooksPage() {
  const { catalog } = getStudio();
  const rows = playbookRows(await catalog.all("Playbook"), await catalog.snapshot());
  return (
    <Page>
      <PageHeader
        title="Playbooks"
        description="A playbook is a team of agents that you can chat with. You draw its flow, or a model plans it."
        actions={
          <>
            <ImportButton />
            <CreateLink kind="Playbook" noun="playbook" />
          </>
        }
      />
      {rows.some(({ obstacle }) => obstacle?.code === "no_model") && (
        <Callout
          action={
            <ButtonLink href="/connect?next=/playbooks" size="sm">
              Connect a model
            </ButtonLink>
          }
        >
          Some playbooks need a default model before they can run.
        </Callout>
      )}
      <UnsavedDrafts savedNames={rows.map(({ name }) => name)} />
      {rows.length > 0 ? (
        <PlaybookList rows={rows} />
      ) : (
        <EmptyState icon={Workflow} title="No playbooks yet" className="card">
          Choose New playbook to draw your first one, or drop a file here to import it.
        </EmptyState>
      )}
    </Page>
  );
}
