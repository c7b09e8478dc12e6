"use client";

import clsx from "clsx";
import type { ComponentProps } from "react";
import { useFieldControl } from "./field";

/** Starts at `rows` lines and grows with its text. */
export function Textarea({ rows = 3, className, style, ...props }: ComponentProps<"textarea">) {
  return (
    <textarea
      dir="auto"
      rows={rows}
      style={{ minHeight: `calc(${rows}lh + 0.875rem)`, ...style }}
      className={clsx("control field-sizing-content block max-h-[50dvh] py-1.5", className)}
      {...useFieldControl()}
      {...props}
    />
  );
}
