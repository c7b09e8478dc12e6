import { notFound } from "next/navigation";
import { requireRole } from "@/app/require-role";
import { TestsView } from "@/components/tests/tests-view";
import { flowOf } from "@/lib/spec/playbook";
import { titleOf } from "@/lib/spec/resource";

export const metadata = { title: "Tests" };

export default async function TestsPage({ params }: { params: Promise<{ name: string }> }) {
  const { name } = await params;
  const { catalog, tests } = requireRole("editor");
  const { resource } = (await catalog.find("Playbook", name)) ?? notFound();
  const agentIds = flowOf(resource.spec).nodes.flatMap(({ type, id }) => (type === "agent" ? id : []));
  return <TestsView playbook={{ name, title: titleOf(resource), agentIds }} tests={await tests.list(name)} />;
}
