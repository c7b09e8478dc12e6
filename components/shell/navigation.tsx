"use client";

import clsx from "clsx";
import { History, House, Library, MessagesSquare, Workflow } from "lucide-react";
import Link from "next/link";
import { usePathname } from "next/navigation";

const SECTIONS = [
  { href: "/", label: "Home", icon: House },
  { href: "/playbooks", label: "Playbooks", icon: Workflow },
  { href: "/chat", label: "Playground", icon: MessagesSquare },
  { href: "/sessions", label: "Sessions", icon: History },
  { href: "/catalog", label: "Catalog", icon: Library },
];

export function Navigation() {
  const pathname = usePathname();
  return (
    <nav aria-label="Main" className="flex min-w-0 flex-1 items-center gap-0.5 overflow-x-auto p-1">
      {SECTIONS.map(({ href, label, icon: Icon }) => {
        const isCurrent = pathname === href || pathname.startsWith(`${href}/`);
        return (
          <Link
            key={href}
            href={href}
            aria-current={isCurrent ? "page" : undefined}
            className={clsx(
              "relative flex h-7 shrink-0 items-center gap-1.5 rounded-md px-2.5 font-medium transition-colors",
              isCurrent ? "bg-hover text-ink" : "text-muted hover:bg-hover hover:text-ink",
            )}
          >
            <Icon className="size-4" />
            <span className={clsx(!isCurrent && "max-sm:sr-only")}>{label}</span>
          </Link>
        );
      })}
    </nav>
  );
}
