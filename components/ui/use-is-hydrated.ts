import { useSyncExternalStore } from "react";

const neverChanges = () => () => {};

/** False in the server's HTML, which is on screen a moment before it can react to anything. */
export const useIsHydrated = () =>
  useSyncExternalStore(
    neverChanges,
    () => true,
    () => false,
  );
