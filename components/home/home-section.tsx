import type { ReactNode } from "react";

export function HomeSection({ title, children }: { title: string; children: ReactNode }) {
  return (
    <section aria-label={title} className="min-w-0">
      <h2 className="mb-2 font-medium text-muted">{title}</h2>
      {children}
    </section>
  );
}
