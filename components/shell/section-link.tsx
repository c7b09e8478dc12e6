"use client";

import clsx from "clsx";
import type { LucideIcon } from "lucide-react";
import Link, { useLinkStatus } from "next/link";
import { usePathname } from "next/navigation";
import type { ComponentProps } from "react";
import { Spinner } from "@/components/ui/spinner";

interface SectionLinkProps extends ComponentProps<typeof Link> {
  href: string;
  icon: LucideIcon;
}

/** A link of a navigation, which is current on its page and on those below it. */
export function SectionLink({ icon, className, children, ...props }: SectionLinkProps) {
  const pathname = usePathname();
  const isCurrent = pathname === props.href || pathname.startsWith(`${props.href}/`);
  return (
    <Link
      aria-current={isCurrent ? "page" : undefined}
      className={clsx(
        "relative flex shrink-0 items-center whitespace-nowrap rounded-md px-2.5 font-medium text-muted hover:bg-hover hover:text-ink",
        className,
      )}
      {...props}
    >
      <IconOrSpinner icon={icon} />
      {children}
    </Link>
  );
}

function IconOrSpinner({ icon: Icon }: { icon: LucideIcon }) {
  return useLinkStatus().pending ? <Spinner /> : <Icon className="size-4 shrink-0" />;
}
