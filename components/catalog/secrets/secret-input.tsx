"use client";

import { Input } from "@/components/ui/input";

export const HOW_SECRETS_ARE_KEPT = "Stored encrypted, sent only to this address, and never shown again.";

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
