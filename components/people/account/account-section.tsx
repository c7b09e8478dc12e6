import { type ReactNode, useId } from "react";

interface AccountSectionProps {
  title: string;
  description: string;
  action?: ReactNode;
  children?: ReactNode;
}

export function AccountSection({ title, description, action, children }: AccountSectionProps) {
  const id = useId();
  return (
    <section aria-labelledby={id} className="card grid grid-cols-1 gap-4 p-4">
      <div className="flex items-start justify-between gap-4">
        <div>
          <h2 id={id} className="font-semibold text-base">
            {title}
          </h2>
          <p className="text-muted">{description}</p>
        </div>
        {action}
      </div>
      {children}
    </section>
  );
}
