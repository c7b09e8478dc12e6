"use client";

import { type ComponentProps, useEffect, useLayoutEffect, useRef } from "react";
import { focusHeading } from "./focus-heading";
import { useIsHydrated } from "./use-is-hydrated";

const TAB_STOPS = "main :is(a[href], button, input, select, textarea):not(:disabled, [tabindex='-1'])";

const tabStops = () =>
  [...document.querySelectorAll<HTMLElement>(TAB_STOPS)].filter((stop) => stop.offsetParent);

const isFocusLost = () => document.activeElement === document.body;

/** When the control that has the keyboard goes, as a deleted row's menu does, the one in its place takes over. */
function passFocusOn(): () => void {
  let held: { control: Element; place: number } | undefined;
  const listening = new AbortController();
  const { signal } = listening;

  function remember() {
    const control = document.querySelector<HTMLElement>("main :focus-visible");
    if (control) held = { control, place: tabStops().indexOf(control) };
  }

  function forget() {
    held = undefined;
  }

  const removals = new MutationObserver(() => {
    if (!held || held.control.isConnected || !isFocusLost()) return;
    const stops = tabStops();
    stops[Math.min(held.place, stops.length - 1)]?.focus();
  });

  removals.observe(document.body, { childList: true, subtree: true });
  document.addEventListener("focusin", remember, { signal });
  document.addEventListener("pointerdown", forget, { signal });
  return () => {
    removals.disconnect();
    listening.abort();
  };
}

/** A page's box. It takes the focus that the page before left behind, and does not lose it. */
export function FocusKeeper(props: ComponentProps<"div">) {
  const box = useRef<HTMLDivElement>(null);
  // On a page that is loaded afresh, Tab starts at the top.
  const followsAnother = useRef(useIsHydrated());

  useEffect(() => {
    if (box.current && followsAnother.current && isFocusLost()) focusHeading(box.current);
  }, []);

  // A passive effect would end too late, and take the page's own going for a control's.
  useLayoutEffect(passFocusOn, []);

  return <div ref={box} {...props} />;
}
