"use client";

import { useIsHydrated } from "@/components/ui/use-is-hydrated";

/** The server leaves it blank, since only the browser knows its time zone. */
export function LocalTime({ time, withClock = false }: { time: string; withClock?: boolean }) {
  const format = { dateStyle: "medium", timeStyle: withClock ? "short" : undefined } as const;
  return (
    <time dateTime={time}>
      {useIsHydrated() ? new Date(time).toLocaleString(undefined, format) : "\u00a0"}
    </time>
  );
}
