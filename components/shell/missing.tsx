import { SearchX } from "lucide-react";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";

/** Stands for a page whose subject is not there, and leads to where its like are. */
export function Missing({ title, href, wayOn }: { title: string; href: string; wayOn: string }) {
  const action = (
    <ButtonLink variant="primary" href={href}>
      {wayOn}
    </ButtonLink>
  );
  return (
    <EmptyState icon={SearchX} heading="h1" title={title} action={action} className="flex-1">
      It may have been deleted, or the address may be mistyped.
    </EmptyState>
  );
}
