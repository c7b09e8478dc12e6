"use client";

import clsx from "clsx";
import { Popover as Radix } from "radix-ui";
import type { ReactElement } from "react";

interface PopoverProps extends Radix.PopoverContentProps {
  trigger: ReactElement;
  /** The panel's accessible name. */
  label: string;
  open?: boolean;
  onOpenChange?: (open: boolean) => void;
}

/** The panel has no padding or width of its own. */
export function Popover({ trigger, label, open, onOpenChange, className, ...content }: PopoverProps) {
  return (
    <Radix.Root open={open} onOpenChange={onOpenChange}>
      <Radix.Trigger asChild>{trigger}</Radix.Trigger>
      <Radix.Portal>
        <Radix.Content
          aria-label={label}
          align="start"
          sideOffset={4}
          collisionPadding={8}
          className={clsx(
            "floating max-h-(--radix-popper-available-height) max-w-(--radix-popper-available-width) overflow-y-auto outline-none",
            className,
          )}
          {...content}
        />
      </Radix.Portal>
    </Radix.Root>
  );
}
