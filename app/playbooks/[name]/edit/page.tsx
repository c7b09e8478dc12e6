import { notFound } from "next/navigation";
import { requireRole } from "@/app/require-role";
import { PlaybookBuilder } from "@/components/builder/playbook-builder";

export const metadata = { title: "Playbook Builder" };

export default async function EditPlaybookPage({ params }: { params: Promise<{ name: string }> }) {
  const { name } = await params;
  const { catalog } = requireRole("editor");
  const [stored, snapshot] = await Promise.all([catalog.find("Playbook", name), catalog.snapshot()]);
  if (!stored) notFound();
  return <PlaybookBuilder catalog={snapshot} stored={stored} />;
}
