// What the canvas asks of the page's elements.

export const CARD_SELECTOR = ".react-flow__node";
export const EDGE_SELECTOR = ".react-flow__edge";

const CANVAS = ".flow-canvas";
const PROBLEMS = "section[aria-label=Problems]";
const INSPECTOR = "aside[aria-label=Inspector]";

function idOfClosest(target: EventTarget | null, selector: string): string | undefined {
  return (target instanceof Element && target.closest(selector)?.getAttribute("data-id")) || undefined;
}

export const cardIdOf = (target: EventTarget | null) => idOfClosest(target, CARD_SELECTOR);
export const edgeIdAt = (target: EventTarget | null) => idOfClosest(target, EDGE_SELECTOR);

export const isCanvasShown = () => document.querySelector(CANVAS) !== null;
export const isBesideCanvas = () => Boolean(document.activeElement?.closest(`${INSPECTOR}, ${PROBLEMS}`));

/** Goes to the first problem or, while they are folded away, to the button that shows them. */
export function focusProblems(): void {
  const problems = document.querySelector(PROBLEMS);
  (problems?.querySelector<HTMLElement>("li button") ?? problems?.querySelector("button"))?.focus();
}

/** Goes to the inspector's first field, ready to type over it. */
export function focusInspector(): void {
  const inspector = document.querySelector(INSPECTOR);
  const control =
    inspector?.querySelector<HTMLElement>("input, select, textarea") ?? inspector?.querySelector("button");
  control?.focus();
  if (control instanceof HTMLInputElement) control.select();
}

/** A new card can take the focus only once it has been drawn and measured. */
const FRAMES_TO_APPEAR = 10;

/** Focuses the canvas at once, so that no key is lost, and the card as soon as it is there. */
export function focusCard(id: string | undefined): void {
  const canvas = document.querySelector<HTMLElement>(CANVAS);
  canvas?.focus({ preventScroll: true });
  if (!canvas || id === undefined) return;
  const tryCard = (framesLeft: number) => {
    if (document.activeElement !== canvas) return;
    canvas
      .querySelector<HTMLElement>(`${CARD_SELECTOR}.selected[data-id="${CSS.escape(id)}"]`)
      ?.focus({ preventScroll: true });
    if (framesLeft) requestAnimationFrame(() => tryCard(framesLeft - 1));
  };
  tryCard(FRAMES_TO_APPEAR);
}
