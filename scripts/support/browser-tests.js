import { runPackage, say } from "./run.js";

/** Playwright's global set-up builds the app and finds Chromium. */
export function runBrowserTests(args) {
  say("Running the browser tests…");
  return runPackage("@playwright/test", "playwright", ["test", "--config", "e2e", ...args], {
    failure: "The browser tests failed.",
  });
}
