"use client";

import { Ellipsis, Trash2 } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useRef, useState } from "react";
import { Callout } from "@/components/ui/callout";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { IconButton } from "@/components/ui/icon-button";
import { Menu, MenuItem, MenuSeparator } from "@/components/ui/menu";
import { toast } from "@/components/ui/toast";
import { type ActionResult, reach } from "@/lib/http/action-result";

interface RowMenuProps {
  title: string;
  /** What else deleting it will do. */
  deleteWarning?: string;
  /** Whether it is of a kind whose form takes a key. */
  mayHoldKey?: boolean;
  onDelete: () => Promise<ActionResult<void>>;
  /** The items above Delete. */
  children: ReactNode;
}

/** The menu of one row of a list. It ends in Delete, which asks first. */
export function RowMenu({ title, deleteWarning, mayHoldKey, onDelete, children }: RowMenuProps) {
  const router = useRouter();
  const [deletion, setDeletion] = useState<{ refusal?: string }>();
  const trigger = useRef<HTMLButtonElement>(null);

  function askToDelete() {
    // The dialog gives the focus back to whatever had it, and the menu's item will be gone by then.
    trigger.current?.focus();
    setDeletion({});
  }

  async function remove() {
    const result = await reach(onDelete());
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
        description={`This cannot be undone.${mayHoldKey ? " A key that was typed for it alone is deleted too." : ""}`}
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
