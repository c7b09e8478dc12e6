import type { ReactNode } from "react";

interface PanelProps {
  title: string;
  subtitle: ReactNode;
  icon?: ReactNode;
  action?: ReactNode;
  children: ReactNode;
}

/** The inspector's heading, over fields that scroll. */
export function Panel({ title, subtitle, icon, action, children }: PanelProps) {
  return (
    <>
      <div className="flex h-12 shrink-0 items-center gap-2 border-b pr-2 pl-3">
        {icon}
        <div className="min-w-0 flex-1">
          <h2 dir="auto" className="truncate text-left font-semibold leading-4">
            {title}
          </h2>
          <p className="truncate text-faint text-xs">{subtitle}</p>
        </div>
        {action}
      </div>
      <div className="grid min-h-0 grid-cols-1 content-start gap-3 overflow-y-auto p-3">{children}</div>
    </>
  );
}

/** What follows from the fields above it. */
export function PanelSection({ title, children }: { title: string; children: ReactNode }) {
  return (
    <section aria-label={title} className="-mx-3 grid grid-cols-1 gap-2 border-t px-3 pt-3 text-xs">
      <h3 className="font-medium text-sm">{title}</h3>
      {children}
    </section>
  );
}
