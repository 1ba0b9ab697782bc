import { defineConfig } from "@playwright/test";
import { chromiumPath } from "./e2e/support/programs";

export default defineConfig({
  testDir: "e2e",
  testMatch: "*.spec.ts",
  // Each test starts a console of its own, and some a gateway too.
  workers: 1,
  timeout: 90_000,
  expect: { timeout: 20_000 },
  forbidOnly: process.env.CI === "true",
  reporter: "list",
  use: {
    viewport: { width: 1440, height: 800 },
    launchOptions: { executablePath: chromiumPath() ?? undefined },
    trace: "retain-on-failure",
  },
});
