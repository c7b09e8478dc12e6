"use client";

import { Eye, Pencil } from "lucide-react";
import dynamic from "next/dynamic";
import { useState } from "react";
import { Button } from "@/components/ui/button";
import { useFieldLabelId } from "@/components/ui/field";
import { Textarea } from "@/components/ui/textarea";

const MarkdownPreview = dynamic(() => import("./markdown-preview").then((module) => module.MarkdownPreview));

interface MarkdownControlProps {
  value: string;
  onChange: (text: string) => void;
  rows: number;
  placeholder?: string;
  hasFrontMatter?: boolean;
}

/** A text area that can turn into its own preview. Its button sits beside the `Field`'s label. */
export function MarkdownControl({
  value,
  onChange,
  rows,
  placeholder,
  hasFrontMatter,
}: MarkdownControlProps) {
  const [isPreview, setIsPreview] = useState(false);
  const labelId = useFieldLabelId();
  return (
    <div className="relative">
      <Button
        variant="ghost"
        size="sm"
        icon={isPreview ? Pencil : Eye}
        onClick={() => setIsPreview(!isPreview)}
        className="absolute -top-7.5 right-0"
      >
        {isPreview ? "Write" : "Preview"}
      </Button>
      {isPreview ? (
        <article
          aria-labelledby={labelId}
          style={{ minHeight: `calc(${rows}lh + 0.875rem)` }}
          className="rounded-md border bg-canvas px-3 py-2"
        >
          <MarkdownPreview text={value} hasFrontMatter={hasFrontMatter} />
        </article>
      ) : (
        <Textarea
          value={value}
          rows={rows}
          placeholder={placeholder}
          onChange={({ target }) => onChange(target.value)}
        />
      )}
    </div>
  );
}
