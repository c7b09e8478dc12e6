import { ArrowRight, Rocket } from "lucide-react";
import Link from "next/link";
import { FlowShapeHint } from "@/components/catalog/flow-shape-hint";
import { Badge } from "@/components/ui/badge";
import { EmptyState } from "@/components/ui/empty-state";
import type { PlaybookRow } from "@/lib/catalog/playbook-rows";
import { chatAddress } from "@/lib/chat/addresses";

export function QuickLaunch({ playbooks }: { playbooks: PlaybookRow[] }) {
  if (playbooks.length === 0) {
    return (
      <EmptyState icon={Rocket} title="Nothing to launch yet" className="card">
        To put a playbook here, turn on Enable on Mia Flow and Show on Home in its Overview.
      </EmptyState>
    );
  }
  return (
    <ul className="grid grid-cols-1 gap-3 sm:grid-cols-2">
      {playbooks.map(({ name, title, description, shape, obstacle }) => (
        <li key={name} className="card group relative flex flex-col gap-1 p-4 hover:border-line-strong">
          <div className="flex items-center gap-2">
            <Link
              href={chatAddress(name)}
              dir="auto"
              className="truncate font-semibold text-base after:absolute after:inset-0"
            >
              {title}
            </Link>
            {obstacle && (
              <Badge tone="warning">{obstacle.code === "no_model" ? "Needs a model" : "Cannot run"}</Badge>
            )}
            <ArrowRight className="ml-auto size-4 shrink-0 text-faint group-hover:text-accent" />
          </div>
          <p dir="auto" className="wrap-anywhere mb-auto line-clamp-2 text-left text-muted">
            {description}
          </p>
          <div className="mt-2">
            <FlowShapeHint shape={shape} />
          </div>
        </li>
      ))}
    </ul>
  );
}
