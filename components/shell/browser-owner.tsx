"use client";

import { type ReactNode, useEffect } from "react";
import { useCaller } from "./caller";
import { claimPage, ownsPage } from "./own-key";

let tabs: BroadcastChannel | undefined;

/** Who has the browser now. */
export const tellOtherTabs = (callerId: string) => tabs?.postMessage(callerId);

/** Tabs share one cookie. One that is left open must not show this person's work to the next. */
export function BrowserOwner({ children }: { children: ReactNode }) {
  const { id } = useCaller();
  // Not in an effect, since the children read their drafts as they first render.
  claimPage(id);

  useEffect(() => {
    function makeWayFor(callerId: string) {
      if (!ownsPage(callerId)) location.replace("/");
    }

    tabs = new BroadcastChannel("playbook-studio.caller");
    tabs.onmessage = ({ data }) => makeWayFor(data);
    if (id) {
      makeWayFor(id);
      tellOtherTabs(id);
    }
    return () => tabs?.close();
  }, [id]);

  return children;
}
