import type { Page } from "@playwright/test";

/** A press before hydration is lost. The router writes its state into the history once it runs. */
export const hydrated = (page: Page) => page.waitForFunction(() => history.state?.__NA);
