import { flushSync } from "react-dom";

/** Runs `show`, which makes the fields show their errors, and moves to the first. Tells whether there is one. */
export function revealFirstError(fields: HTMLElement | null, show: () => void): boolean {
  flushSync(show);
  const field = fields?.querySelector<HTMLElement>("[aria-invalid=true]");
  field?.focus();
  return Boolean(field);
}
