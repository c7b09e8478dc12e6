import { Workflow } from "lucide-react";
import type { Metadata } from "next";
import Link from "next/link";
import { requireRole } from "@/app/require-role";
import { CreateLink } from "@/components/catalog/create-link";
import { RehearsalBadge } from "@/components/playground/rehearsal/rehearsal-badge";
import { EmptyState } from "@/components/ui/empty-state";
import { NodeIcon } from "@/components/ui/node-type";
import { Page } from "@/components/ui/page";
import { PageHeader } from "@/components/ui/page-header";
import { RelativeTime } from "@/components/ui/relative-time";
import { hasRole } from "@/lib/access/caller";
import { chatAddress } from "@/lib/chat/addresses";
import { lookOf } from "@/lib/spec/builtin-agent";
import { FlowTree } from "@/lib/spec/flow-tree";
import { flowOf, type Playbook, playbookDescription } from "@/lib/spec/playbook";
import { titleOf } from "@/lib/spec/resource";

export const metadata: Metadata = { title: "Playground" };

const RECENT_CHATS = 8;

function PlaybookCard({ playbook }: { playbook: Playbook }) {
  const [root] = new FlowTree(flowOf(playbook.spec)).roots;
  const rootless = playbook.spec.planner ? "planner" : "agent";
  return (
    <Link
      href={chatAddress(playbook.metadata.name)}
      prefetch={false}
      className="card flex h-full gap-3 p-3.5 transition-colors hover:border-accent/50"
    >
      <NodeIcon look={root ? lookOf(root) : rootless} size="lg" />
      <span className="min-w-0">
        <span dir="auto" className="block truncate text-left font-semibold">
          {titleOf(playbook)}
        </span>
        <span dir="auto" className="wrap-anywhere line-clamp-2 text-left text-muted">
          {playbookDescription(playbook)}
        </span>
      </span>
    </Link>
  );
}

export default async function PickPlaybookPage() {
  const { caller, catalog, sessions } = requireRole("member");
  const [playbooks, recent] = await Promise.all([
    catalog.all("Playbook"),
    sessions.list({ limit: RECENT_CHATS }),
  ]);
  const titles = new Map(playbooks.map(({ resource }) => [resource.metadata.name, titleOf(resource)]));
  return (
    <Page>
      <PageHeader title="Playground" description="Pick a playbook to chat with." />
      {playbooks.length === 0 ? (
        <EmptyState
          icon={Workflow}
          title="No playbooks yet"
          action={<CreateLink kind="Playbook" noun="playbook" />}
        >
          {hasRole(caller, "editor")
            ? "Draw one in the builder, then come back to chat with it."
            : "Ask an editor to add one."}
        </EmptyState>
      ) : (
        <ul aria-label="Playbooks" className="grid grid-cols-1 gap-3 sm:grid-cols-2">
          {playbooks.map(({ resource }) => (
            <li key={resource.metadata.name}>
              <PlaybookCard playbook={resource} />
            </li>
          ))}
        </ul>
      )}
      {recent.items.length > 0 && (
        <section className="mt-2">
          <h2 className="mb-2 font-semibold">Recent chats</h2>
          <ul className="card divide-y overflow-hidden">
            {recent.items.map(({ sessionId, playbook, kind, title, updatedAt }) => (
              <li key={sessionId}>
                <Link
                  href={chatAddress(playbook, sessionId)}
                  prefetch={false}
                  className="flex items-center gap-4 px-3.5 py-2 -outline-offset-2 hover:bg-hover"
                >
                  <span dir="auto" className="min-w-0 flex-1 truncate text-left">
                    {title}
                  </span>
                  <RehearsalBadge kind={kind} />
                  <span dir="auto" className="max-w-1/3 truncate text-muted">
                    {titles.get(playbook) ?? `${playbook} (deleted)`}
                  </span>
                  <RelativeTime
                    time={updatedAt}
                    className="w-24 text-right text-faint text-xs max-sm:hidden"
                  />
                </Link>
              </li>
            ))}
          </ul>
        </section>
      )}
    </Page>
  );
}
