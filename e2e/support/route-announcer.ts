import type { BrowserContext } from "@playwright/test";

/**
 * Next repeats a page's title in a hidden alert, at a moment that a test cannot know, so a locator for
 * that text or role would sometimes match twice. Locators do not look inside a closed shadow root.
 */
export async function hideRouteAnnouncer(context: BrowserContext) {
  await context.addInitScript(() => {
    const { attachShadow } = Element.prototype;
    Element.prototype.attachShadow = function (options) {
      const isAnnouncer = this.localName === "next-route-announcer";
      return attachShadow.call(this, isAnnouncer ? { ...options, mode: "closed" } : options);
    };
  });
}
