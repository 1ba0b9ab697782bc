import { defineConfig } from "vitest/config";

/** Together they would take CI past its 20 minutes. */
const SLOW = "e2e/**/*.slow.test.ts";
/** They need the older releases, which only `npm run test:releases` installs. */
const RELEASES = "e2e/releases/*.test.ts";
/** `vi.mock` needs a process in which nothing has been imported yet. */
const MOCKING = ["server/file-cache.test.ts", "server/openclaw/analyses.test.ts"];
const UNIT = { setupFiles: "e2e/support/after-file.ts", testTimeout: 60_000, hookTimeout: 60_000 };
const PATIENCE = { testTimeout: 180_000, hookTimeout: 180_000 };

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
          exclude: MOCKING,
          globalSetup: "e2e/support/unit-setup.js",
          // Importing costs more than most files' tests do. So a test must put back whatever it stubs.
          isolate: false,
          ...UNIT,
        },
      },
      { extends: true, test: { name: "mocking", include: MOCKING, ...UNIT } },
      {
        extends: true,
        test: { name: "real", include: ["e2e/**/*.test.ts"], exclude: [SLOW, RELEASES], ...PATIENCE },
      },
      { extends: true, test: { name: "slow", include: [SLOW], ...PATIENCE } },
      { extends: true, test: { name: "releases", include: [RELEASES], ...PATIENCE } },
    ],
  },
});
