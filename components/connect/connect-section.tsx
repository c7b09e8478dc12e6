import type { ReactNode } from "react";

interface ConnectSectionProps {
  title: string;
  description: string;
  children: ReactNode;
}

export function ConnectSection({ title, description, children }: ConnectSectionProps) {
  return (
    <section
      aria-label={title}
      className="grid grid-cols-1 gap-x-8 gap-y-3 border-t pt-5 md:grid-cols-[14rem_minmax(0,1fr)]"
    >
      <div>
        <h2 className="font-semibold text-base">{title}</h2>
        <p className="mt-0.5 text-muted">{description}</p>
      </div>
      <div className="flex flex-col gap-3">{children}</div>
    </section>
  );
}
