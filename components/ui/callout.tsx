import clsx from "clsx";
import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";

export const TONES = {
  info: { icon: Info, text: "text-accent", box: "border-accent/20 bg-accent-soft" },
  success: { icon: CircleCheck, text: "text-success", box: "border-success/25 bg-success-soft" },
  warning: { icon: TriangleAlert, text: "text-warning", box: "border-warning/25 bg-warning-soft" },
  error: { icon: CircleAlert, text: "text-danger", box: "border-danger/25 bg-danger-soft" },
};

interface CalloutProps {
  tone?: keyof typeof TONES;
  title?: string;
  /** Buttons that offer a way on. */
  action?: ReactNode;
  className?: string;
  children?: ReactNode;
}

export function Callout({ tone = "info", title, action, className, children }: CalloutProps) {
  const { icon: Icon, text, box } = TONES[tone];
  return (
    <div
      role={tone === "error" ? "alert" : "status"}
      className={clsx(
        "flex flex-wrap items-center gap-x-4 gap-y-2 rounded-lg border px-3 py-2",
        box,
        className,
      )}
    >
      <div className="flex min-w-0 flex-1 basis-56 gap-2">
        <Icon className={clsx("mt-0.5 size-4 shrink-0", text)} />
        <div className="wrap-anywhere min-w-0 text-ink">
          {title && <p className="font-medium">{title}</p>}
          {children}
        </div>
      </div>
      {action && <div className="flex flex-wrap gap-2">{action}</div>}
    </div>
  );
}
