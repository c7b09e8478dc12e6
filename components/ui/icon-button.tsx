import clsx from "clsx";
import type { LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";
import { type ButtonVariant, variantClasses } from "./button";
import { Tooltip } from "./tooltip";

const SIZES = { xs: "size-6 *:size-3.5", sm: "size-7 *:size-3.5", md: "size-8 *:size-4" };

interface IconButtonProps extends Omit<ComponentProps<"button">, "children"> {
  /** Its accessible name, and its tooltip unless `tooltip` is given. */
  label: string;
  tooltip?: string;
  icon: LucideIcon;
  variant?: ButtonVariant;
  size?: keyof typeof SIZES;
}

export function IconButton({
  label,
  tooltip = label,
  icon: Icon,
  variant = "ghost",
  size = "md",
  className,
  ...props
}: IconButtonProps) {
  return (
    <Tooltip content={tooltip}>
      <button
        type="button"
        aria-label={label}
        className={clsx(variantClasses(variant), SIZES[size], className)}
        {...props}
      >
        <Icon />
      </button>
    </Tooltip>
  );
}
