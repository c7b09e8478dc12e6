"use client";

import type { ComponentProps } from "react";
import type { ResourceForm } from "./use-resource-form";

interface FormElementProps extends ComponentProps<"form"> {
  form: Pick<ResourceForm, "element" | "save">;
}

export function FormElement({ form, ...props }: FormElementProps) {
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
    />
  );
}
