"use client";

import clsx from "clsx";
import { ChevronDown } from "lucide-react";
import type { ComponentProps } from "react";
import { useFieldControl } from "./field";

export interface SelectOption<Value extends string = string> {
  value: Value;
  label: string;
}

interface SelectProps<Value extends string> extends Omit<ComponentProps<"select">, "value" | "onChange"> {
  value: Value;
  onChange: (value: Value) => void;
  options: readonly SelectOption<Value>[];
}

/** The browser's own select, which is the best one on a phone and with a screen reader. */
export function Select<Value extends string>({
  value,
  onChange,
  options,
  className,
  ...props
}: SelectProps<Value>) {
  const isListed = options.some((option) => option.value === value);
  return (
    <div className={clsx("relative min-w-0", className)}>
      <select
        value={value}
        onChange={(event) => onChange(event.target.value as Value)}
        className="control h-8 appearance-none truncate pr-8"
        {...useFieldControl()}
        {...props}
      >
        {!isListed && <option value={value}>{value ? `${value} (not found)` : "Choose…"}</option>}
        {options.map((option) => (
          <option key={option.value} value={option.value}>
            {option.label}
          </option>
        ))}
      </select>
      <ChevronDown className="pointer-events-none absolute top-2 right-2 size-4 text-faint" />
    </div>
  );
}
