"use client";

import clsx from "clsx";
import { Search } from "lucide-react";
import type { ComponentProps } from "react";
import { Input } from "./input";

interface SearchInputProps extends Omit<ComponentProps<"input">, "value" | "onChange"> {
  /** Its accessible name and its placeholder. */
  label: string;
  value: string;
  onChange: (value: string) => void;
}

export function SearchInput({ label, onChange, className, ...props }: SearchInputProps) {
  return (
    <div className={clsx("relative", className)}>
      <Search className="pointer-events-none absolute top-2.25 left-2.5 size-3.5 text-faint" />
      <Input
        type="search"
        aria-label={label}
        placeholder={label}
        onChange={(event) => onChange(event.target.value)}
        className="pl-8"
        {...props}
      />
    </div>
  );
}
