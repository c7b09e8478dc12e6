/** Puts the focus where the content starts, so that it is read out and Tab goes on from there. */
export function focusHeading(content: HTMLElement): void {
  const start = content.querySelector<HTMLElement>("h1") ?? content.querySelector("h2") ?? content;
  start.tabIndex = -1;
  start.focus({ preventScroll: true });
}
