"use client";

import type { ComponentProps } from "react";
import { Input } from "@/components/ui/input";

interface IdentifierInputProps extends Omit<ComponentProps<"input">, "onChange"> {
  onChange: (text: string) => void;
}

/** For a name or an address, where space around a pasted value is never meant. */
export function IdentifierInput({ onChange, ...props }: IdentifierInputProps) {
  return (
    <Input
      spellCheck={false}
      autoCapitalize="none"
      className="font-mono"
      onChange={({ target }) => onChange(target.value.trim())}
      {...props}
    />
  );
}
