"use client";

import { Switch as Radix } from "radix-ui";
import { useFieldControl } from "./field";

interface SwitchProps extends Omit<Radix.SwitchProps, "onChange" | "onCheckedChange" | "className"> {
  checked: boolean;
  onChange: (checked: boolean) => void;
}

export function Switch({ onChange, ...props }: SwitchProps) {
  return (
    <Radix.Root
      onCheckedChange={onChange}
      className="h-5 w-9 shrink-0 rounded-full bg-faint/60 p-0.5 transition-colors disabled:opacity-55 aria-checked:bg-accent"
      {...useFieldControl()}
      {...props}
    >
      <Radix.Thumb className="block size-4 rounded-full bg-surface shadow-card transition-transform data-[state=checked]:translate-x-4" />
    </Radix.Root>
  );
}
