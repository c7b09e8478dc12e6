"use client";

import type { MouseEvent } from "react";
import { focusHeading } from "@/components/ui/focus-heading";

function skip(event: MouseEvent) {
  // Following the link would add an entry to the history that Next cannot go back to.
  event.preventDefault();
  focusHeading(document.querySelector("main") ?? document.body);
}

export function SkipLink() {
  return (
    // biome-ignore lint/a11y/useValidAnchor: it is a link, and works as one before any script has run
    <a href="#main" onClick={skip} className="floating fixed -top-20 left-2 px-3 py-2 focus:top-2">
      Skip to content
    </a>
  );
}
