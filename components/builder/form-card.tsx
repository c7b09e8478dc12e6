import type { ReactNode } from "react";

export function FormCard({ title, children }: { title: string; children: ReactNode }) {
  return (
    <section aria-label={title} className="card grid grid-cols-1 content-start gap-3 p-4">
      <h3 className="font-semibold text-base">{title}</h3>
      {children}
    </section>
  );
}
