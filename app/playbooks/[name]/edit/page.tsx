import { notFound } from "next/navigation";
import { PlaybookBuilder } from "@/components/builder/playbook-builder";
import { getStudio } from "@/lib/studio/current";

export const metadata = { title: "Playbook Builder" };

export default async function EditPlaybookPage({ params }: { params: Promise<{ name: string }> }) {
  const { name } = await params;
  const { catalog } = getStudio();
  const [stored, snapshot] = await Promise.all([catalog.find("Playbook", name), catalog.snapshot()]);
  if (!stored) notFound();
  return <PlaybookBuilder catalog={snapshot} stored={stored} />;
}
