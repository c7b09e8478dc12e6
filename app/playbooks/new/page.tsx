import { requireRole } from "@/app/require-role";
import { PlaybookBuilder } from "@/components/builder/playbook-builder";

export const metadata = { title: "New playbook" };

export default async function NewPlaybookPage() {
  return <PlaybookBuilder catalog={await requireRole("editor").catalog.snapshot()} />;
}
