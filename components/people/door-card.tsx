import type { ReactNode } from "react";

interface DoorCardProps {
  title: string;
  description: string;
  footnote?: string;
  children: ReactNode;
}

/** The frame of the pages that let a person in. A phone zooms in on a field whose text is under 16 px. */
export function DoorCard({ title, description, footnote, children }: DoorCardProps) {
  return (
    <div className="flex min-h-0 flex-1 overflow-y-auto p-4 max-sm:[&_input]:text-[16px]">
      <div className="m-auto w-full max-w-sm pb-11">
        <div className="card grid grid-cols-1 gap-4 p-6">
          <div>
            <h1 className="font-semibold text-xl tracking-tight">{title}</h1>
            <p className="mt-0.5 text-muted">{description}</p>
          </div>
          {children}
        </div>
        {footnote && <p className="mt-3 text-center text-muted text-xs">{footnote}</p>}
      </div>
    </div>
  );
}
