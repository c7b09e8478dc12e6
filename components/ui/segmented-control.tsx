"use client";

import clsx from "clsx";
import type { LucideIcon } from "lucide-react";
import { RadioGroup } from "radix-ui";
import { useFieldControl, useFieldLabelId } from "./field";

interface SegmentedControlProps<Value extends string> {
  /** Its accessible name, when no `Field` gives it one. */
  label?: string;
  value: Value;
  onChange: (value: Value) => void;
  options: readonly { value: Value; label: string; icon?: LucideIcon; disabled?: boolean }[];
  className?: string;
}

export function SegmentedControl<Value extends string>({
  label,
  value,
  onChange,
  options,
  className,
}: SegmentedControlProps<Value>) {
  return (
    <RadioGroup.Root
      aria-label={label}
      aria-labelledby={useFieldLabelId()}
      {...useFieldControl()}
      value={value}
      onValueChange={(next) => onChange(next as Value)}
      className={clsx("inline-flex h-8 shrink-0 gap-0.5 rounded-lg border bg-sunken p-0.5", className)}
    >
      {options.map(({ icon: Icon, ...option }) => (
        <RadioGroup.Item
          key={option.value}
          value={option.value}
          disabled={option.disabled}
          className={clsx(
            "flex items-center gap-1.5 rounded-md px-2.5 font-medium text-muted hover:text-ink disabled:opacity-55",
            "ring-line-strong aria-checked:bg-raised aria-checked:text-ink aria-checked:shadow-card aria-checked:ring",
          )}
        >
          {Icon && <Icon className="size-3.5" />}
          {option.label}
        </RadioGroup.Item>
      ))}
    </RadioGroup.Root>
  );
}
