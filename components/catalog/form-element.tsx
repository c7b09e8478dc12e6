"use client";

import type { ComponentProps } from "react";
import { useIsHydrated } from "@/components/ui/use-is-hydrated";
import type { ResourceForm } from "./use-resource-form";

interface FormElementProps extends ComponentProps<"form"> {
  form: Pick<ResourceForm, "element" | "save">;
}

export function FormElement({ form, children, ...props }: FormElementProps) {
  const isHydrated = useIsHydrated();
  return (
    <form
      ref={form.element}
      noValidate
      onSubmit={(event) => {
        event.preventDefault();
        // React passes events up through a dialog's portal, to any form that opened it.
        event.stopPropagation();
        form.save();
      }}
      {...props}
    >
      {/* What is typed before React takes over would be lost or garbled. */}
      <fieldset role="none" disabled={!isHydrated} className="contents">
        {children}
      </fieldset>
    </form>
  );
}
