import clsx from "clsx";
import type { LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";

const TONES = {
  neutral: "bg-hover text-muted",
  accent: "bg-accent-soft text-accent",
  success: "bg-success-soft text-success",
  warning: "bg-warning-soft text-warning",
  error: "bg-danger-soft text-danger",
};

interface BadgeProps extends ComponentProps<"span"> {
  tone?: keyof typeof TONES;
  icon?: LucideIcon;
}

export function Badge({ tone = "neutral", icon: Icon, className, children, ...props }: BadgeProps) {
  return (
    <span
      className={clsx(
        "inline-flex h-5 max-w-full shrink-0 items-center gap-1 rounded px-1.5 font-medium text-xs",
        TONES[tone],
        className,
      )}
      {...props}
    >
      {Icon && <Icon className="size-3 shrink-0" />}
      <span dir="auto" className="truncate">
        {children}
      </span>
    </span>
  );
}
