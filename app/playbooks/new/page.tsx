import { PlaybookBuilder } from "@/components/builder/playbook-builder";
import { getStudio } from "@/lib/studio/current";

export const metadata = { title: "New playbook" };

export default async function NewPlaybookPage() {
  return <PlaybookBuilder catalog={await getStudio().catalog.snapshot()} />;
}
