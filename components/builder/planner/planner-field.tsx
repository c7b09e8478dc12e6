import type { ComponentProps, ReactNode } from "react";
import { Field } from "@/components/ui/field";
import { Select } from "@/components/ui/select";
import { errorAt } from "@/lib/builder/planner/faults";
import { formatPath, type JsonPath } from "@/lib/spec/diagnostic";
import { optionsOf } from "../catalog-options";
import { useEditor } from "../editor-context";
import { usePlanner } from "./use-planner";

interface PlannerFieldProps extends Omit<ComponentProps<typeof Field>, "error"> {
  /** From the top of the spec. */
  path: JsonPath;
  /** Whether faults further down the path show here too. */
  below?: boolean;
}

/** A field that shows its own error, and that a listed problem can lead to. */
export function PlannerField({ path, below, className, ...field }: PlannerFieldProps) {
  const error = useEditor(({ analysis }) => errorAt(analysis.diagnostics, path, { below }));
  return (
    <div data-path={formatPath(["spec", ...path])} className={className}>
      <Field {...field} error={error} />
    </div>
  );
}

/** Focuses the field at a problem's path, or the nearest one above it. Tells whether the form has one. */
export function focusField(form: HTMLElement, path: JsonPath): boolean {
  if (!path.length) return false;
  const field = form.querySelector(`[data-path="${CSS.escape(formatPath(path))}"]`);
  if (!field) return focusField(form, path.slice(0, -1));
  field.closest("details")?.setAttribute("open", "");
  field.querySelector<HTMLElement>("input, textarea, select, button:not([tabindex='-1'])")?.focus();
  return true;
}

export function CatalogSelect({
  field,
  kind,
  none,
}: {
  field: "model" | "agent";
  kind: "Model" | "Agent";
  none: string;
}) {
  const { planner, catalog, set } = usePlanner();
  return (
    <Select
      value={planner[field] ?? ""}
      options={[{ value: "", label: none }, ...optionsOf(catalog, kind)]}
      onChange={(name) => set({ [field]: name || undefined })}
    />
  );
}

export function FormCard({ title, children }: { title: string; children: ReactNode }) {
  return (
    <section aria-label={title} className="card grid grid-cols-1 content-start gap-3 p-4">
      <h3 className="font-semibold text-base">{title}</h3>
      {children}
    </section>
  );
}
