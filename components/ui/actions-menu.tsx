import { Ellipsis } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "./icon-button";
import { Menu } from "./menu";

/** The menu at the end of a row. It lies above a link that covers the whole row. */
export function ActionsMenu({ subject, children }: { subject: string; children: ReactNode }) {
  const trigger = (
    <IconButton
      label={`Actions for ${subject}`}
      tooltip="Actions"
      icon={Ellipsis}
      size="sm"
      className="relative"
    />
  );
  return <Menu trigger={trigger}>{children}</Menu>;
}
