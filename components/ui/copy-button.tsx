"use client";

import { Check, Copy } from "lucide-react";
import { useEffect, useState } from "react";
import { IconButton } from "./icon-button";
import { toast } from "./toast";

const CONFIRMATION_MS = 1500;

export function CopyButton({ label, text, className }: { label: string; text: string; className?: string }) {
  const [isCopied, setCopied] = useState(false);

  useEffect(() => {
    if (!isCopied) return;
    const timer = setTimeout(() => setCopied(false), CONFIRMATION_MS);
    return () => clearTimeout(timer);
  }, [isCopied]);

  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
    } catch {
      toast("The browser did not allow copying. Select the text and copy it yourself.", { tone: "error" });
    }
  }

  return (
    <IconButton
      size="xs"
      label={isCopied ? "Copied" : label}
      icon={isCopied ? Check : Copy}
      onClick={copy}
      className={className}
    />
  );
}
