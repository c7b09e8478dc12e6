"use client";

import { Copy, Ellipsis, Pencil, Trash2 } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useRef, useState } from "react";
import { deleteResource, duplicateResource } from "@/app/actions/catalog";
import { Callout } from "@/components/ui/callout";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { IconButton } from "@/components/ui/icon-button";
import { Menu, MenuItem, MenuSeparator } from "@/components/ui/menu";
import { toast } from "@/components/ui/toast";
import { editAddress } from "@/lib/catalog/addresses";
import type { TitledId } from "@/lib/catalog/rows";
import { reach } from "@/lib/http/action-result";
import { idOf, titleOf } from "@/lib/spec/resource";

interface ResourceMenuProps {
  resource: TitledId;
  /** What else deleting it will do. */
  deleteWarning?: string;
  /** Items that only this kind has. */
  children?: ReactNode;
}

/** Edit, Duplicate and Delete for one row of a list. */
export function ResourceMenu({
  resource: { title, kind, name },
  deleteWarning,
  children,
}: ResourceMenuProps) {
  const router = useRouter();
  const [deletion, setDeletion] = useState<{ refusal?: string }>();
  const trigger = useRef<HTMLButtonElement>(null);
  const id = { kind, name };

  async function duplicate() {
    const result = await reach(duplicateResource(id));
    if (!result.ok) return toast(result.error.message, { tone: "error" });
    const copy = result.value.resource;
    toast(`Created "${titleOf(copy)}"`, {
      action: { label: "Open", onClick: () => router.push(editAddress(idOf(copy))) },
    });
    router.refresh();
  }

  function askToDelete() {
    // The dialog gives the focus back to whatever had it, and the menu's item will be gone by then.
    trigger.current?.focus();
    setDeletion({});
  }

  async function remove() {
    const result = await reach(deleteResource(id));
    if (!result.ok && result.error.code !== "not_found")
      return setDeletion({ refusal: result.error.message });
    setDeletion(undefined);
    toast(`Deleted "${title}"`);
    router.refresh();
  }

  return (
    <>
      <Menu
        trigger={
          <IconButton
            ref={trigger}
            label={`Actions for ${title}`}
            tooltip="Actions"
            icon={Ellipsis}
            size="sm"
            className="relative"
          />
        }
      >
        <MenuItem icon={Pencil} onSelect={() => router.push(editAddress(id))}>
          Edit
        </MenuItem>
        <MenuItem icon={Copy} onSelect={duplicate}>
          Duplicate
        </MenuItem>
        {children}
        <MenuSeparator />
        <MenuItem icon={Trash2} danger onSelect={askToDelete}>
          Delete
        </MenuItem>
      </Menu>
      <ConfirmDialog
        open={deletion !== undefined}
        onOpenChange={() => setDeletion(undefined)}
        title={`Delete "${title}"?`}
        description="This cannot be undone."
        confirmLabel="Delete"
        onConfirm={remove}
      >
        {deletion?.refusal ? (
          <Callout tone="error">{deletion.refusal}</Callout>
        ) : (
          deleteWarning && <Callout tone="warning">{deleteWarning}</Callout>
        )}
      </ConfirmDialog>
    </>
  );
}
