"use client";

import { type ReactNode, useEffect } from "react";
import { useCaller } from "./caller";
import { claimPage, ownsPage } from "./own-key";

const CHANNEL = "playbook-studio.signed-in";

/** Tabs share one cookie. When someone else signs in, a tab left open would show them this person's work. */
export function BrowserOwner({ children }: { children: ReactNode }) {
  const { id } = useCaller();
  // Not in an effect, since the children read their drafts as they first render.
  claimPage(id);

  useEffect(() => {
    function makeWayFor(callerId: string) {
      if (!ownsPage(callerId)) location.replace("/");
    }

    const tabs = new BroadcastChannel(CHANNEL);
    tabs.onmessage = ({ data }) => makeWayFor(data);
    if (id) {
      makeWayFor(id);
      tabs.postMessage(id);
    }
    return () => tabs.close();
  }, [id]);

  return children;
}
