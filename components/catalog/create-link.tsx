import { Plus } from "lucide-react";
import { ButtonLink } from "@/components/ui/button";
import { createAddress } from "@/lib/catalog/addresses";
import type { Kind } from "@/lib/spec/resource";

export function CreateLink({ kind, noun }: { kind: Kind; noun: string }) {
  return (
    <ButtonLink href={createAddress(kind)} variant="primary" icon={Plus}>
      New {noun}
    </ButtonLink>
  );
}
