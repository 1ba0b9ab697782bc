import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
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
          // A gateway takes a core and a gigabyte, so these files run one after another.
          fileParallelism: false,
          sequence: { groupOrder: 1 },
          testTimeout: 180_000,
          hookTimeout: 180_000,
        },
      },
    ],
  },
});
