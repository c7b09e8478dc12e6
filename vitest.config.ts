import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    include: ["{app,bench,components,lib,scripts}/**/*.test.{js,ts,tsx}"],
    // Only a hung test should reach this, however busy the machine is.
    testTimeout: 30_000,
  },
});
