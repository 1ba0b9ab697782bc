import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    // A gateway takes a core and a gigabyte.
    maxWorkers: 2,
    projects: [
      {
        extends: true,
        test: {
          name: "unit",
          include: ["{lib,recorder,server}/**/*.test.ts"],
          globalSetup: "e2e/support/unit-setup.js",
          testTimeout: 60_000,
        },
      },
      {
        extends: true,
        test: {
          name: "real",
          include: ["e2e/**/*.test.ts"],
          testTimeout: 180_000,
          hookTimeout: 180_000,
        },
      },
    ],
  },
});
