import clsx from "clsx";
import type { ReactNode } from "react";
import { FocusKeeper } from "./focus-keeper";

const WIDTHS = { narrow: "max-w-2xl", wide: "max-w-5xl" };

/** A centred column that scrolls: the body of every page that is not a full-window tool. */
export function Page({ width = "wide", children }: { width?: keyof typeof WIDTHS; children: ReactNode }) {
  return (
    <FocusKeeper className="relative min-h-0 flex-1 scroll-pb-20 overflow-y-auto">
      <div className={clsx("mx-auto flex flex-col gap-5 px-4 py-7 sm:px-6", WIDTHS[width])}>{children}</div>
    </FocusKeeper>
  );
}
