"use client";

import clsx from "clsx";
import { KeyRound } from "lucide-react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import { useHasRole } from "@/components/shell/caller";
import { listAddress, SECRETS_ADDRESS } from "@/lib/catalog/addresses";
import { type CatalogKind, descriptionOf } from "@/lib/catalog/kinds";
import { KIND_ICONS } from "./kind-icons";

const linkTo = (kind: CatalogKind) => ({
  href: listAddress(kind),
  label: descriptionOf(kind).plural,
  icon: KIND_ICONS[kind],
});

const GROUPS = [
  { title: "Who answers", links: [linkTo("Agent"), linkTo("Model")] },
  { title: "What they know", links: [linkTo("Prompt"), linkTo("Skill"), linkTo("SpecTemplate")] },
  {
    title: "What they reach",
    links: [linkTo("Tool"), linkTo("McpServer"), { href: SECRETS_ADDRESS, label: "Secrets", icon: KeyRound }],
  },
];

/** A side list, which on a narrow screen is a strip that scrolls sideways. */
export function CatalogNavigation() {
  const pathname = usePathname();
  const seesSecrets = useHasRole("admin");
  return (
    <nav
      aria-label="Catalog"
      className="flex shrink-0 gap-0.5 overflow-auto p-2 max-lg:border-b lg:w-48 lg:flex-col lg:gap-5 lg:border-r lg:px-3 lg:py-7"
    >
      {GROUPS.map(({ title, links }) => (
        <div key={title} className="flex gap-0.5 lg:flex-col">
          <p className="px-2.5 pb-1 text-faint text-xs max-lg:hidden">{title}</p>
          {links
            .filter(({ href }) => seesSecrets || href !== SECRETS_ADDRESS)
            .map(({ href, label, icon: Icon }) => {
              const isCurrent = pathname === href || pathname.startsWith(`${href}/`);
              return (
                <Link
                  key={href}
                  ref={isCurrent ? bringIntoView : undefined}
                  href={href}
                  aria-current={isCurrent ? "page" : undefined}
                  className={clsx(
                    "flex h-8 items-center gap-2 whitespace-nowrap rounded-md px-2.5 font-medium",
                    isCurrent ? "bg-accent-soft text-accent" : "text-muted hover:bg-hover hover:text-ink",
                  )}
                >
                  <Icon className="size-4 shrink-0" />
                  {label}
                </Link>
              );
            })}
        </div>
      ))}
    </nav>
  );
}

/** Not `scrollIntoView`, which would also move where the first Tab starts. */
function bringIntoView(link: HTMLElement | null) {
  const strip = link?.closest("nav");
  if (link && strip) strip.scrollLeft = link.offsetLeft - (strip.clientWidth - link.clientWidth) / 2;
}
