import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { startConsole } from "./support/console";
import { startGateway } from "./support/gateway";
import { createHome } from "./support/home";
import { hookFiles } from "./support/layout";
import { chromiumPath, realOpenClaw } from "./support/programs";

test.skip(!realOpenClaw() || !chromiumPath(), "Needs the real OpenClaw and a browser.");
test.describe.configure({ mode: "serial", timeout: 240_000 });

const RULE = "Every route checks its input first.";
const APPLIED = { timeout: 60_000 };

let gateway, running;

/** The prompt that the model gets for the first message of a new session. */
async function nextPrompt() {
  const message = randomUUID();
  await gateway.call("chat.send", { sessionKey: `agent:main:${message}`, message, idempotencyKey: message });
  const request = () =>
    gateway
      .modelRequests()
      .map((it) => JSON.stringify(it))
      .find((it) => it.includes(message));
  await expect.poll(request, { timeout: 120_000 }).toBeDefined();
  return request();
}

test.beforeAll(async () => {
  test.setTimeout(240_000);
  const handler =
    'import { writeFileSync } from "node:fs";\nexport default () => writeFileSync(`${process.env.HOME}/ran`, "yes");\n';
  const home = createHome({
    ...hookFiles(".openclaw/hooks/notify", { requires: { env: ["NOTIFY_KEY"] } }, handler),
    ".openclaw/workspace/packages/api/AGENTS.md": RULE,
  });
  const entries = { notify: { enabled: true }, "bootstrap-extra-files": { enabled: true } };
  gateway = await startGateway({ home, config: { hooks: { internal: { entries } } } });
  running = await startConsole({ env: gateway.env });
});

test.afterAll(async () => {
  await running?.stop();
  await gateway?.stop();
});

test("a blocked hook is fixed, a glob reaches the model, and undoing both restores every byte", async ({
  page,
}) => {
  const original = readFileSync(gateway.configPath);
  const card = page.getByRole("article", { name: "notify" });
  const save = () => page.getByRole("button", { name: "Save", exact: true }).click();
  await page.goto(running.signInUrl);
  await expect(page.getByText("Connected · 2026.9.6")).toBeVisible();

  await expect(card).toContainText("Blocked");
  await card.getByText("Set it").click();
  await page.getByLabel("Value", { exact: true }).fill("a-secret-of-mine");
  await expect(page.getByText(/NOTIFY_KEY.*••••••/)).toBeVisible();
  await save();
  await expect(page.getByRole("region", { name: "Is it running?" })).toContainText(
    /Selected in the reload/,
    APPLIED,
  );
  await gateway.call("sessions.reset", { key: "agent:main:main", reason: "new" });
  expect(readFileSync(`${gateway.home}/ran`, "utf8")).toBe("yes");

  expect(await nextPrompt()).not.toContain(RULE);
  await page.goto(`${running.url}/hooks/bootstrap-extra-files?tab=settings`);
  await expect(page.getByRole("link", { name: "Timeline live" })).toBeVisible();
  await page.getByRole("button", { name: "Add pattern" }).click();
  await page.getByLabel("Pattern", { exact: true }).fill("packages/*/AGENTS.md");
  await expect(page.getByText("packages/api/AGENTS.md", { exact: true })).toBeVisible();
  await save();
  await expect(page.getByText("Applied", { exact: true })).toBeVisible(APPLIED);
  expect(await nextPrompt()).toContain(RULE);

  // Oldest first, which is the harder order.
  await page.goto(`${running.url}/changes`);
  await expect(page.getByRole("link", { name: "Timeline live" })).toBeVisible();
  for (const [change, undo] of [
    [1, 3],
    [2, 4],
  ]) {
    await page.getByRole("button", { name: `Undo change ${change}` }).click();
    await page.getByRole("dialog").getByRole("button", { name: "Save" }).click();
    await expect(page.getByRole("article", { name: `Change ${undo}` })).toContainText("Applied", APPLIED);
  }
  expect(readFileSync(gateway.configPath)).toEqual(original);
  expect(await page.content()).not.toContain("a-secret-of-mine");
  expect(await nextPrompt()).not.toContain(RULE);
  await page.goto(`${running.url}/hooks`);
  await expect(card).toContainText("Blocked");
});

test("a variable in env.vars is confirmed first, restarts the gateway, and is then in force", async ({
  page,
}) => {
  await page.goto(running.signInUrl);
  await page.goto(`${running.url}/hooks/notify?tab=settings&variable=NOTIFY_KEY`);
  await expect(page.getByRole("link", { name: "Timeline live" })).toBeVisible();
  await page.getByLabel("Value", { exact: true }).fill("another-secret");
  await page.getByLabel("Store in").selectOption("vars");
  await page.getByRole("button", { name: "Save", exact: true }).click();
  await page.getByRole("button", { name: "Save and restart" }).click();

  await expect(page.getByRole("region", { name: "Is it running?" })).toContainText(
    /start at .* logged 2 handlers/,
    { timeout: 150_000 },
  );
  await page.goto(`${running.url}/changes`);
  await expect(page.getByRole("article", { name: "Change 5" })).toContainText("Applied", APPLIED);
});
