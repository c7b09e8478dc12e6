import { defineConfig } from "@playwright/test";
import browserTests from "../playwright.config";

export default defineConfig(browserTests, {
  testMatch: "*.package.ts",
  globalSetup: "../support/global-setup.ts",
  outputDir: "../../.build/package-results",
  // An install from git builds, and a build takes every core.
  workers: 1,
  timeout: 15 * 60_000,
});
