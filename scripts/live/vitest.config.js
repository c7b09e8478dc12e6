import { defineConfig } from "vitest/config";

export default defineConfig({
  test: { include: ["scripts/live/*.live.js"], reporters: "verbose", testTimeout: 30 * 60_000 },
});
