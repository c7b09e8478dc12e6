"use client";

import clsx from "clsx";
import { NoMatches } from "@/components/catalog/no-matches";
import { Pager } from "@/components/ui/pager";
import { sessionsAddress } from "@/lib/sessions/addresses";
import type { SessionFilter } from "@/lib/sessions/filter";
import type { FilterChoices, SessionRow } from "@/lib/sessions/session";
import type { Page } from "@/lib/spec/page";
import { SessionFilters } from "./session-filters";
import { SessionTable } from "./session-table";
import { useAddressedFilter } from "./use-addressed-filter";

interface SessionListProps {
  page: Page<SessionRow>;
  /** As the address has them. */
  filter: SessionFilter;
  cursors: string[];
  choices: FilterChoices;
}

export function SessionList({ page, filter: addressed, cursors, choices }: SessionListProps) {
  const { filter, setFilter, isLoading } = useAddressedFilter(addressed);
  return (
    <>
      <SessionFilters filter={filter} choices={choices} onChange={setFilter} />
      <div aria-busy={isLoading} className={clsx(isLoading && "opacity-70 transition-opacity delay-300")}>
        {page.items.length > 0 ? (
          <SessionTable rows={page.items} />
        ) : (
          <NoMatches onClear={() => setFilter({})} />
        )}
      </div>
      <Pager
        cursors={cursors}
        nextCursor={page.nextCursor}
        addressOf={(turned) => sessionsAddress(addressed, turned)}
      />
    </>
  );
}
