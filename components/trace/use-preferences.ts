import { useSyncExternalStore } from "react";
import { keepCookie } from "@/components/ui/keep-cookie";
import {
  PREFERENCES_COOKIE,
  type Preferences,
  readPreferences,
  writePreferences,
} from "@/lib/trace/preferences";

const listeners = new Set<() => void>();
/** What was last chosen on this page, which counts even where cookies are refused. */
let chosen: string | undefined;

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** `rendered` is what the server knew, and is out of date on a page that Back restores. */
export function usePreferences(rendered: Preferences) {
  const initial = writePreferences(rendered);
  const preferences = readPreferences(
    useSyncExternalStore(
      subscribe,
      () => chosen ?? initial,
      () => initial,
    ),
  );

  function change(changes: Partial<Preferences>) {
    chosen = writePreferences({ ...preferences, ...changes });
    keepCookie(PREFERENCES_COOKIE, chosen);
    for (const listener of listeners) listener();
  }

  return [preferences, change] as const;
}
