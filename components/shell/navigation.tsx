"use client";

import clsx from "clsx";
import { History, House, Library, type LucideIcon, MessagesSquare, Workflow } from "lucide-react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import { hasRole, type Role } from "@/lib/access/caller";
import { useCaller } from "./caller";

const SECTIONS: { href: string; label: string; icon: LucideIcon; least: Role }[] = [
  { href: "/", label: "Home", icon: House, least: "member" },
  { href: "/playbooks", label: "Playbooks", icon: Workflow, least: "member" },
  { href: "/chat", label: "Playground", icon: MessagesSquare, least: "member" },
  { href: "/sessions", label: "Sessions", icon: History, least: "member" },
  { href: "/catalog", label: "Catalog", icon: Library, least: "editor" },
];

export function Navigation() {
  const pathname = usePathname();
  const caller = useCaller();
  return (
    <nav aria-label="Main" className="flex min-w-0 flex-1 items-center gap-0.5 overflow-x-auto p-1">
      {SECTIONS.filter(({ least }) => hasRole(caller, least)).map(({ href, label, icon: Icon }) => {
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
