"use client";

import clsx from "clsx";
import { Search } from "lucide-react";
import { type ComponentProps, useEffect, useEffectEvent, useRef } from "react";
import { Input } from "./input";

interface SearchInputProps extends Omit<ComponentProps<"input">, "value" | "onChange" | "ref"> {
  /** Its accessible name and its placeholder. */
  label: string;
  value: string;
  onChange: (value: string) => void;
}

export function SearchInput({ label, onChange, className, ...props }: SearchInputProps) {
  const box = useRef<HTMLInputElement>(null);
  // The box takes text before the page's scripts have loaded, and no event tells of that.
  const adoptEarlyText = useEffectEvent(() => {
    if (box.current && box.current.value !== props.value) onChange(box.current.value);
  });
  useEffect(() => adoptEarlyText(), []);

  return (
    <div className={clsx("relative", className)}>
      <Search className="pointer-events-none absolute top-2.25 left-2.5 size-3.5 text-faint" />
      <Input
        ref={box}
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
