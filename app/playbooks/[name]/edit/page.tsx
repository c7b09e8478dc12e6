import { requireRole } from "@/app/require-role";
import { PlaybookBuilder } from "@/components/builder/playbook-builder";
import { type PlaybookProps, playbookInAddress, titledAfterPlaybook } from "../playbook-param";

export const generateMetadata = titledAfterPlaybook("Edit", "editor");

export default async function EditPlaybookPage(props: PlaybookProps) {
  const { catalog } = requireRole("editor");
  const [stored, snapshot] = await Promise.all([playbookInAddress(props, "editor"), catalog.snapshot()]);
  return <PlaybookBuilder catalog={snapshot} stored={stored} />;
}
