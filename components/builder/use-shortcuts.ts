import { useEffect, useEffectEvent } from "react";

function chordOf({ ctrlKey, metaKey, altKey, shiftKey, key = "" }: KeyboardEvent): string {
  const parts = [(ctrlKey || metaKey) && "mod", altKey && "alt", shiftKey && "shift", key.toLowerCase()];
  return parts.filter(Boolean).join("+");
}

/**
 * Handles chords such as "mod+shift+z" and "delete", where "mod" is Ctrl or Cmd.
 * A dialog keeps all its keys, and a field those without "mod".
 */
export function useShortcuts(actions: Record<string, () => unknown>): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const chord = chordOf(event);
    const action = actions[chord];
    if (!action || !(event.target instanceof Element)) return;
    if (event.target.closest("[role=dialog], [role=alertdialog]")) return;
    if (!chord.startsWith("mod+") && event.target.closest("input, textarea, select, [contenteditable]"))
      return;
    event.preventDefault();
    action();
  });

  useEffect(() => {
    const listener = (event: KeyboardEvent) => onKeyDown(event);
    window.addEventListener("keydown", listener);
    return () => window.removeEventListener("keydown", listener);
  }, []);
}
