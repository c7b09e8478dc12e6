import { Drama } from "lucide-react";
import { ButtonLink } from "@/components/ui/button";
import { addressOfPlace, NEW_REHEARSAL } from "@/lib/chat/addresses";

/** For the playground's header. */
export function RehearseLink({ playbook }: { playbook: string }) {
  return (
    <ButtonLink
      variant="ghost"
      icon={Drama}
      href={addressOfPlace(playbook, NEW_REHEARSAL)}
      prefetch={false}
      title="Play the agents yourself, with no model"
    >
      <span className="max-xl:sr-only">Rehearse</span>
    </ButtonLink>
  );
}
