import { useEffect, useEffectEvent } from "react";

export function chordOf({ ctrlKey, metaKey, altKey, shiftKey, key = "" }: KeyboardEvent): string {
  // Which signs take Shift depends on the keyboard's layout.
  const isSign = /^[^\p{L}]$/u.test(key);
  const parts = [
    (ctrlKey || metaKey) && "mod",
    altKey && "alt",
    shiftKey && !isSign && "shift",
    key.toLowerCase(),
  ];
  return parts.filter(Boolean).join("+");
}

const isWithin = (target: EventTarget | null, selector: string) =>
  target instanceof Element && target.closest(selector) !== null;

export const isInDialog = ({ target }: Event) => isWithin(target, "[role=dialog], [role=alertdialog]");
export const isInMenu = ({ target }: Event) => isWithin(target, "[role=menu], [role=listbox]");
export const isInField = ({ target }: Event) =>
  isWithin(target, "input, textarea, select, [contenteditable]");
export const isOnButton = ({ target }: Event) => isWithin(target, "button, a, summary");

export function useWindowEvent<Name extends keyof WindowEventMap>(
  name: Name,
  handle: (event: WindowEventMap[Name]) => void,
): void {
  const onEvent = useEffectEvent(handle);
  useEffect(() => {
    const listener = (event: WindowEventMap[Name]) => onEvent(event);
    window.addEventListener(name, listener);
    return () => window.removeEventListener(name, listener);
  }, [name]);
}

/**
 * Handles chords such as "mod+shift+z" and "delete", where "mod" is Ctrl or Cmd.
 * A dialog keeps all its keys, and a field those without "mod".
 */
export function useShortcuts(actions: Record<string, () => unknown>): void {
  useWindowEvent("keydown", (event) => {
    const chord = chordOf(event);
    const action = actions[chord];
    if (!action || isInDialog(event) || (isInField(event) && !chord.startsWith("mod+"))) return;
    event.preventDefault();
    action();
  });
}
