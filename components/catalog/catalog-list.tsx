"use client";

import clsx from "clsx";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { RelativeTime } from "@/components/ui/relative-time";
import { SearchInput } from "@/components/ui/search-input";
import { editAddress } from "@/lib/catalog/addresses";
import { type CatalogKind, descriptionOf } from "@/lib/catalog/kinds";
import { type CatalogRow, summaryMatches } from "@/lib/catalog/rows";
import { NoMatches } from "./no-matches";
import { ResourceMenu } from "./resource-menu";
import { UsedBy } from "./used-by";

interface CatalogListProps {
  kind: CatalogKind;
  rows: CatalogRow[];
  badgeOf?: (row: CatalogRow) => ReactNode;
  menuOf?: (row: CatalogRow) => ReactNode;
}

export function CatalogList({
  kind,
  rows,
  badgeOf,
  menuOf = (row) => <ResourceMenu resource={row} />,
}: CatalogListProps) {
  const { plural, columns } = descriptionOf(kind);
  const [search, setSearch] = useState("");
  const shown = rows.filter((row) => summaryMatches(row, search, row.cells));
  return (
    <>
      <SearchInput
        label={`Search ${plural.toLowerCase()}`}
        value={search}
        onChange={setSearch}
        className="sm:w-72"
      />
      {shown.length === 0 ? (
        <NoMatches onClear={() => setSearch("")} />
      ) : (
        <div className="card overflow-hidden">
          <table aria-label={plural} className="w-full table-fixed text-left">
            <thead className="text-faint text-xs">
              <tr className="*:px-4 *:py-2 *:font-medium">
                <th>Title</th>
                {columns.map(({ heading }) => (
                  <th key={heading} className="w-[15%] max-md:hidden">
                    {heading}
                  </th>
                ))}
                <th className="w-[15%] max-md:hidden">Used by</th>
                <th className="w-32 max-lg:hidden">Updated</th>
                <th className="w-11">
                  <span className="sr-only">Actions</span>
                </th>
              </tr>
            </thead>
            <tbody>
              {shown.map((row) => (
                <tr key={row.name} className="relative border-t hover:bg-canvas">
                  <td className="px-4 py-2.5">
                    <div className="flex items-center gap-2">
                      <Link
                        href={editAddress(row)}
                        prefetch={false}
                        className="truncate font-medium after:absolute after:inset-0"
                      >
                        {row.title}
                      </Link>
                      {badgeOf?.(row)}
                    </div>
                    <p className="truncate text-faint text-xs">
                      {row.description || (row.name !== row.title && row.name)}
                    </p>
                  </td>
                  {columns.map(({ heading, isCode }, index) => (
                    <td
                      key={heading}
                      className={clsx(
                        "truncate px-4 text-muted max-md:hidden",
                        isCode && "font-mono text-xs",
                      )}
                    >
                      {row.cells[index] || "–"}
                    </td>
                  ))}
                  <td className="truncate px-4 text-muted max-md:hidden">
                    {row.users.length > 0 ? <UsedBy users={row.users} most={1} /> : "–"}
                  </td>
                  <td className="truncate px-4 text-faint max-lg:hidden">
                    <RelativeTime time={row.updatedAt} />
                  </td>
                  <td>{menuOf(row)}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
    </>
  );
}
