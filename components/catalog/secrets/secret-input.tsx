"use client";

import { Input } from "@/components/ui/input";

interface SecretInputProps {
  value: string;
  onChange: (value: string) => void;
  placeholder?: string;
}

export function SecretInput({ onChange, ...props }: SecretInputProps) {
  return (
    <Input
      type="password"
      // Browsers ignore "off" here, and would fill in a saved password.
      autoComplete="new-password"
      onChange={({ target }) => onChange(target.value)}
      {...props}
    />
  );
}
