import { redirect } from "next/navigation";

export default async function PlaybookPage({ params }: { params: Promise<{ name: string }> }) {
  redirect(`/playbooks/${(await params).name}/edit`);
}
