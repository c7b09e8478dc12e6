"use client";

import clsx from "clsx";
import type { ComponentProps } from "react";
import { useFieldControl } from "./field";

export function Input({ className, ...props }: ComponentProps<"input">) {
  return (
    <input
      dir="auto"
      autoComplete="off"
      className={clsx("control h-8", className)}
      {...useFieldControl()}
      {...props}
    />
  );
}
