"use client";

import clsx from "clsx";
import { createContext, type ReactNode, use, useId } from "react";

interface ControlProps {
  id?: string;
  "aria-describedby"?: string;
  "aria-invalid"?: true;
}

const FieldContext = createContext<{ control: ControlProps; labelId?: string }>({ control: {} });

/** The props that tie a control to the `Field` around it, if there is one. */
export const useFieldControl = () => use(FieldContext).control;

/** For a group of controls, which a `label` element cannot name. */
export const useFieldLabelId = () => use(FieldContext).labelId;

interface FieldProps {
  label: string;
  help?: ReactNode;
  /** Shown in place of the help. */
  error?: ReactNode;
  /** Puts the control beside its label, as suits a switch. */
  inline?: boolean;
  className?: string;
  /** One control from this folder, which finds its label, help and error by itself. */
  children: ReactNode;
}

export function Field({ label, help, error, inline = false, className, children }: FieldProps) {
  const id = useId();
  const labelId = `${id}-label`;
  const noteId = `${id}-note`;
  const control: ControlProps = {
    id,
    "aria-describedby": error || help ? noteId : undefined,
    "aria-invalid": error ? true : undefined,
  };
  return (
    <div
      className={clsx(
        "grid min-w-0 content-start",
        inline ? "grid-cols-[minmax(0,1fr)_auto] gap-x-4" : "grid-cols-1 gap-1.5",
        className,
      )}
    >
      <label id={labelId} htmlFor={id} className="justify-self-start font-medium">
        {label}
      </label>
      <div className={clsx(inline && "row-span-2 flex items-center")}>
        <FieldContext value={{ control, labelId }}>{children}</FieldContext>
      </div>
      {(error || help) && (
        <p id={noteId} className={clsx("wrap-anywhere text-xs", error ? "text-danger" : "text-faint")}>
          {error || help}
        </p>
      )}
    </div>
  );
}
