import { defineConfig } from "@playwright/test";
import { chromiumPath } from "./e2e/support/programs";

const JOURNEYS = "*journey.spec.ts";

export default defineConfig({
  testDir: "e2e",
  workers: 2,
  projects: [
    // A gateway takes a core and a gigabyte, so journeys run one after another, beside the other tests.
    { name: "journeys", testMatch: JOURNEYS, workers: 1 },
    { name: "pages", testMatch: "*.spec.ts", testIgnore: JOURNEYS },
  ],
  timeout: 90_000,
  expect: { timeout: 20_000 },
  forbidOnly: process.env.CI === "true",
  // The report names a test that passed only on its second try as flaky.
  retries: process.env.CI === "true" ? 1 : 0,
  reporter: "list",
  use: {
    actionTimeout: 60_000,
    viewport: { width: 1440, height: 800 },
    launchOptions: { executablePath: chromiumPath() ?? undefined },
  },
});
