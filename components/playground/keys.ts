import type { KeyboardEvent, MouseEvent } from "react";

/** Safari ends a composition before its Enter arrives, and marks that key only with this code. */
const IME_KEY_CODE = 229;

export const isComposing = (event: KeyboardEvent) =>
  event.nativeEvent.isComposing || event.keyCode === IME_KEY_CODE;

export const isPlainEnter = (event: KeyboardEvent) =>
  event.key === "Enter" && !event.shiftKey && !isComposing(event);

/** The second half of a double click lands on whatever button has taken the first one's place. */
export const isRepeatClick = (event: MouseEvent) => event.detail > 1;
