"use client";

import { Ellipsis, Link2, ShieldCheck, Trash2, UserCheck, UserX } from "lucide-react";
import { useRef, useState } from "react";
import { useCaller } from "@/components/shell/caller";
import { IconButton } from "@/components/ui/icon-button";
import { Menu, MenuItem, MenuSeparator } from "@/components/ui/menu";
import type { FullLink } from "@/lib/access/link-url";
import type { Person } from "@/lib/access/people";
import { LinkDialog } from "./link-dialog";
import { type Deed, PersonDialog } from "./person-dialog";

export function PersonMenu({ person }: { person: Person }) {
  const isCaller = useCaller().id === person.id;
  const isDeactivated = person.status === "deactivated";
  const [step, setStep] = useState<Deed | FullLink>();
  const trigger = useRef<HTMLButtonElement>(null);
  const close = () => setStep(undefined);

  const ask = (deed: Deed) => () => {
    // The dialog gives the focus back to whatever had it, and the menu's item will be gone by then.
    trigger.current?.focus();
    setStep(deed);
  };

  return (
    <>
      <Menu
        trigger={
          <IconButton
            ref={trigger}
            label={`Actions for ${person.email}`}
            tooltip="Actions"
            icon={Ellipsis}
            size="sm"
          />
        }
      >
        <MenuItem icon={ShieldCheck} onSelect={ask("role")}>
          Change role
        </MenuItem>
        {isDeactivated ? (
          <MenuItem icon={UserCheck} onSelect={ask("reactivate")}>
            Reactivate
          </MenuItem>
        ) : (
          <MenuItem icon={Link2} onSelect={ask("link")}>
            {person.status === "invited" ? "New invitation link" : "New password link"}
          </MenuItem>
        )}
        {!isCaller && (
          <>
            <MenuSeparator />
            {!isDeactivated && (
              <MenuItem icon={UserX} onSelect={ask("deactivate")}>
                Deactivate
              </MenuItem>
            )}
            <MenuItem icon={Trash2} danger onSelect={ask("remove")}>
              Remove
            </MenuItem>
          </>
        )}
      </Menu>
      {typeof step === "string" && (
        <PersonDialog person={person} deed={step} onLink={setStep} onClose={close} />
      )}
      {typeof step === "object" && (
        <LinkDialog person={person} link={step} trigger={trigger} onClose={close} />
      )}
    </>
  );
}
