import clsx from "clsx";
import type { LucideIcon } from "lucide-react";
import Link from "next/link";
import type { ComponentProps } from "react";
import { Spinner } from "./spinner";

const VARIANTS = {
  primary: "bg-accent text-on-accent shadow-card not-disabled:hover:bg-accent-hover",
  secondary: "border border-line-strong bg-surface text-ink shadow-card not-disabled:hover:bg-sunken",
  ghost: "text-muted not-disabled:hover:bg-hover not-disabled:hover:text-ink aria-pressed:bg-hover",
  danger: "bg-danger text-on-accent shadow-card not-disabled:hover:bg-danger/90",
};

const SIZES = { sm: "h-7 gap-1.5 px-2 text-xs", md: "h-8 gap-1.5 px-3 text-sm" };

export type ButtonVariant = keyof typeof VARIANTS;

export const variantClasses = (variant: ButtonVariant) =>
  clsx(
    "inline-flex shrink-0 select-none items-center justify-center whitespace-nowrap rounded-md font-medium",
    "disabled:cursor-not-allowed disabled:opacity-55",
    VARIANTS[variant],
  );

interface Look {
  variant?: ButtonVariant;
  size?: keyof typeof SIZES;
  icon?: LucideIcon;
}

interface ButtonProps extends Look, ComponentProps<"button"> {
  /** Shows a spinner and ignores presses, but keeps the focus. */
  loading?: boolean;
}

export function Button({
  variant = "secondary",
  size = "md",
  icon: Icon,
  loading = false,
  className,
  children,
  onClick,
  ...props
}: ButtonProps) {
  return (
    <button
      type="button"
      aria-disabled={loading || undefined}
      onClick={loading ? (event) => event.preventDefault() : onClick}
      className={clsx(variantClasses(variant), SIZES[size], className)}
      {...props}
    >
      {loading ? <Spinner className="size-3.5!" /> : Icon && <Icon className="size-3.5" />}
      {children}
    </button>
  );
}

export function ButtonLink({
  variant = "secondary",
  size = "md",
  icon: Icon,
  className,
  children,
  ...props
}: Look & ComponentProps<typeof Link>) {
  return (
    <Link className={clsx(variantClasses(variant), SIZES[size], className)} {...props}>
      {Icon && <Icon className="size-3.5" />}
      {children}
    </Link>
  );
}
