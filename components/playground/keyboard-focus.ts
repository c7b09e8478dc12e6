/** On a phone, the focus in a text box would cover the chat with the keyboard. */
export const hasMouse = () => matchMedia("(pointer: fine)").matches;

/** For a button that is about to go, or be disabled: the next thing to do is to write. */
export function focusMessageBox(): void {
  if (hasMouse()) document.querySelector<HTMLElement>("[data-message-box]")?.focus();
}

/** For a popover's `onOpenAutoFocus`. Left to itself, it would skip the links. */
export function focusPanel(event: Event): void {
  event.preventDefault();
  if (event.target instanceof HTMLElement) event.target.focus();
}
