"use client";

import clsx from "clsx";
import { Check, type LucideIcon } from "lucide-react";
import Link from "next/link";
import { DropdownMenu as Radix } from "radix-ui";
import type { ReactElement, ReactNode } from "react";

interface MenuProps {
  trigger: ReactElement;
  align?: "start" | "center" | "end";
  children: ReactNode;
}

export function Menu({ trigger, align = "end", children }: MenuProps) {
  return (
    <Radix.Root modal={false}>
      <Radix.Trigger asChild>{trigger}</Radix.Trigger>
      <Radix.Portal>
        <Radix.Content
          align={align}
          sideOffset={4}
          collisionPadding={8}
          className="floating max-h-(--radix-popper-available-height) min-w-40 overflow-y-auto p-1 outline-none"
        >
          {children}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

interface MenuItemProps extends Omit<Radix.DropdownMenuItemProps, "className"> {
  icon?: LucideIcon;
  danger?: boolean;
}

export function MenuItem({ icon: Icon, danger = false, onSelect, children, ...props }: MenuItemProps) {
  function select(event: Event) {
    // A dialog gives the focus back to whatever had it, and this item will be gone by then.
    const triggerId = (event.target as Element).closest("[role=menu]")?.getAttribute("aria-labelledby");
    document.getElementById(triggerId ?? "")?.focus();
    onSelect?.(event);
  }

  return (
    <Radix.Item
      onSelect={select}
      className={clsx("option data-disabled:opacity-55", danger && "text-danger")}
      {...props}
    >
      {Icon && <Icon className={clsx("size-4", !danger && "text-muted")} />}
      {children}
    </Radix.Item>
  );
}

interface MenuLinkProps {
  href: string;
  icon: LucideIcon;
  children: ReactNode;
}

export function MenuLink({ href, icon: Icon, children }: MenuLinkProps) {
  return (
    <Radix.Item asChild className="option">
      <Link href={href} prefetch={false}>
        <Icon className="size-4 text-muted" />
        {children}
      </Link>
    </Radix.Item>
  );
}

export function MenuSeparator() {
  return <Radix.Separator className="-mx-1 my-1 border-t" />;
}

interface MenuChoicesProps<Value extends string> {
  value: Value;
  onChange: (value: Value) => void;
  choices: readonly { value: Value; label: string; icon?: LucideIcon }[];
}

export function MenuChoices<Value extends string>({ value, onChange, choices }: MenuChoicesProps<Value>) {
  return (
    <Radix.RadioGroup value={value} onValueChange={(next) => onChange(next as Value)}>
      {choices.map(({ icon: Icon, ...choice }) => (
        <Radix.RadioItem key={choice.value} value={choice.value} className="option">
          {Icon && <Icon className="size-4 text-muted" />}
          {choice.label}
          <Radix.ItemIndicator className="ml-auto">
            <Check className="size-4 text-accent" />
          </Radix.ItemIndicator>
        </Radix.RadioItem>
      ))}
    </Radix.RadioGroup>
  );
}
