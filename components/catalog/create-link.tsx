import { Plus } from "lucide-react";
import { ForRole } from "@/components/shell/caller";
import { ButtonLink } from "@/components/ui/button";
import { roleToEdit } from "@/lib/access/caller";
import { createAddress } from "@/lib/catalog/addresses";
import type { Kind } from "@/lib/spec/resource";

export function CreateLink({ kind, noun }: { kind: Kind; noun: string }) {
  return (
    <ForRole least={roleToEdit(kind)}>
      <ButtonLink href={createAddress(kind)} variant="primary" icon={Plus}>
        New {noun}
      </ButtonLink>
    </ForRole>
  );
}
