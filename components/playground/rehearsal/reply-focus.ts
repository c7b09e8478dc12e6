import { hasMouse } from "../keyboard-focus";

// A rehearsal can be played from the keyboard alone: the focus goes from each reply box to the next.

function reveal(box: Element | null): void {
  // The box comes last, in case its step is taller than the view.
  for (const element of [box?.closest("article"), box]) element?.scrollIntoView({ block: "nearest" });
}

/** Left to itself, a browser scrolls only as far as the caret. */
function focus(box: HTMLElement | null): void {
  box?.focus();
  reveal(box);
}

/** Takes the focus, unless the person is in the middle of something else. */
export function offerFocus(box: HTMLTextAreaElement | null): void {
  const focused = document.activeElement;
  const isIdle =
    focused === document.body ||
    focused?.matches("[data-message-box]:placeholder-shown, [data-awaited-reply]:read-only");
  if (isIdle && hasMouse()) focus(box);
}

/** To another agent that waits, or else to the message box. `box` is null once its card has gone. */
export function passFocusOn(box: HTMLTextAreaElement | null): void {
  const focused = document.activeElement;
  const isLeftBehind = focused === document.body || box?.parentElement?.contains(focused);
  if (!isLeftBehind || !hasMouse()) return;
  const find = (selector: string) => document.querySelector<HTMLElement>(selector);
  focus(find("[data-awaited-reply]:read-write") ?? find("[data-message-box]"));
}

/** Where branches are stacked, the end of the chat can show one agent while the keys go to another. */
export function showFocusedReply(scroller: HTMLElement): void {
  reveal(scroller.querySelector("[data-awaited-reply]:read-write:focus"));
}
