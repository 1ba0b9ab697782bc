// Retakes the pictures in docs/images from the demo.
import { ensureReady } from "./ready.js";

ensureReady();

const { register } = await import("tsx/esm/api");
register();
const { chromium } = await import("@playwright/test");
const { startConsole } = await import("../e2e/support/console.ts");
const { chromiumPath } = await import("../e2e/support/programs.ts");

const SHOTS = [
  { name: "hooks", address: "/hooks", colorScheme: "light", ready: "slack-notify" },
  {
    name: "timeline",
    address: "/timeline?event=command",
    colorScheme: "dark",
    ready: "archive-chat/handler.ts:8",
    opens: "archive-chat threw",
  },
  {
    name: "settings",
    address: "/hooks/bootstrap-extra-files?tab=settings",
    colorScheme: "light",
    ready: "packages/api/AGENTS.md",
  },
];

const running = await startConsole({ args: ["--demo"] });
const browser = await chromium.launch({ executablePath: chromiumPath() ?? undefined });
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 800 } });
  await page.goto(running.signInUrl);
  for (const { name, address, colorScheme, ready, opens } of SHOTS) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await page.goto(running.url + address);
    if (opens) {
      await page.getByRole("row").filter({ hasText: opens }).first().click();
      await page.getByRole("link", { name: ready }).waitFor();
    }
    await page.getByText(ready).first().waitFor();
    await page.getByRole("link", { name: "Timeline live" }).waitFor();
    await page.screenshot({ path: `docs/images/${name}.png` });
  }
} finally {
  await browser.close();
  await running.stop();
}
