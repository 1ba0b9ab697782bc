// Retakes the pictures in docs/images from the demo.
import { ensureReady } from "./ready.js";

ensureReady();

const { register } = await import("tsx/esm/api");
register();
const { chromium } = await import("@playwright/test");
const { startConsole } = await import("../e2e/support/console.ts");
const { chromiumPath } = await import("../e2e/support/programs.ts");

const DRAFT = `interface NewSession {
  messages: string[];
  context: { agentId: string; commandSource: string };
}

export default function greet({ messages, context }: NewSession) {
  console.log("A new session from", context.commandSource);
  messages.push(\`A fresh start with \${context.agentId}. What shall we work on?\`);
}
`;

const SHOTS = [
  { name: "hooks", address: "/hooks", colorScheme: "light", ready: "slack-notify" },
  {
    name: "timeline",
    address: "/timeline?event=command",
    colorScheme: "dark",
    ready: "archive-chat/handler.ts:8",
    async act(page) {
      await page.getByRole("row").filter({ hasText: "archive-chat threw" }).first().click();
      await page.getByRole("link", { name: "archive-chat/handler.ts:8" }).waitFor();
    },
  },
  {
    name: "settings",
    address: "/hooks/bootstrap-extra-files?tab=settings",
    colorScheme: "light",
    ready: "packages/api/AGENTS.md",
  },
  {
    name: "editor",
    address: "/hooks/reset-greeting?tab=edit",
    colorScheme: "light",
    ready: "See it in the timeline",
    async act(page) {
      await page.getByRole("textbox", { name: "handler.ts" }).fill(DRAFT);
      await page.getByRole("button", { name: "Run", exact: true }).click();
      await page.getByRole("button", { name: "Run it" }).click();
    },
  },
  { name: "claude-code", address: "/hooks?target=claude-code", colorScheme: "light", ready: "Never fires" },
];

const running = await startConsole({ args: ["--demo"] });
const browser = await chromium.launch({ executablePath: chromiumPath() ?? undefined });
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 800 } });
  await page.goto(running.signInUrl);
  for (const { name, address, colorScheme, ready, act } of SHOTS) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await page.goto(running.url + address);
    await act?.(page);
    await page.getByText(ready).first().waitFor();
    await page.getByRole("link", { name: "Timeline live" }).waitFor();
    await page.screenshot({ path: `docs/images/${name}.png` });
  }
} finally {
  await browser.close();
  await running.stop();
}
