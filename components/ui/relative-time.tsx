"use client";

import { useSyncExternalStore } from "react";

const MINUTE = 60_000;
const UNITS = [
  ["year", 365 * 24 * 60 * MINUTE],
  ["month", 30 * 24 * 60 * MINUTE],
  ["day", 24 * 60 * MINUTE],
  ["hour", 60 * MINUTE],
  ["minute", MINUTE],
] as const;

const format = new Intl.RelativeTimeFormat("en");

function describeAge(age: number): string {
  const [unit, length] = UNITS.find(([, length]) => age >= length) ?? [];
  return unit ? format.format(-Math.floor(age / length), unit) : "just now";
}

function everyMinute(onTick: () => void) {
  const timer = setInterval(onTick, MINUTE);
  return () => clearInterval(timer);
}

/** "5 minutes ago". The server leaves it blank, since only the browser knows its clock and time zone. */
export function RelativeTime({ time, className }: { time: string; className?: string }) {
  const text = useSyncExternalStore(
    everyMinute,
    () => describeAge(Date.now() - Date.parse(time)),
    () => undefined,
  );
  return (
    <time dateTime={time} title={text && new Date(time).toLocaleString()} className={className}>
      {text ?? "\u00a0"}
    </time>
  );
}
