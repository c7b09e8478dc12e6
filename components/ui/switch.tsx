"use client";

import type { ComponentProps } from "react";
import { useFieldControl } from "./field";

interface SwitchProps extends Omit<ComponentProps<"button">, "onChange" | "onClick" | "className"> {
  checked: boolean;
  onChange: (checked: boolean) => void;
}

export function Switch({ checked, onChange, ...props }: SwitchProps) {
  return (
    <button
      type="button"
      role="switch"
      aria-checked={checked}
      onClick={() => onChange(!checked)}
      className="group/switch h-5 w-9 shrink-0 rounded-full bg-faint/60 p-0.5 transition-colors disabled:opacity-55 aria-checked:bg-accent"
      {...useFieldControl()}
      {...props}
    >
      <span className="block size-4 rounded-full bg-surface shadow-card transition-transform group-aria-checked/switch:translate-x-4" />
    </button>
  );
}
