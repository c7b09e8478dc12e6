import { Lock } from "lucide-react";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { getStudio } from "@/lib/studio/current";

export const metadata = { title: "No access" };

export default function ForbiddenPage() {
  return (
    <EmptyState
      icon={Lock}
      title="Your role does not reach this page"
      heading="h1"
      className="flex-1"
      action={
        <ButtonLink href="/" variant="primary">
          Go to Home
        </ButtonLink>
      }
    >
      Your role is {getStudio().caller.role}. An admin can change it.
    </EmptyState>
  );
}
