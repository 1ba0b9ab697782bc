import { randomUUID } from "node:crypto";
import { expect, test, type Page } from "@playwright/test";
import { button, card, expectAccessible, go, untilLive } from "./support/browser";
import { runCli } from "./support/cli";
import { startConsole } from "./support/console";
import { runOpenClaw, startGateway } from "./support/gateway";
import { createHome, freePort } from "./support/home";
import { hookFiles, layOut } from "./support/layout";
import { pluginFiles } from "./support/plugins";
import { chromiumPath, realOpenClaw } from "./support/programs";
import { skillFile } from "./support/skills";
import { JUDGED_OTHERWISE, standInRelease } from "./support/stand-in-release";

test.skip(!realOpenClaw() || !chromiumPath(), "Needs the real OpenClaw and a browser.");
test.describe.configure({ mode: "serial", timeout: 240_000 });

const PATIENTLY = { timeout: 120_000 };
const GUARD = `api.on("before_tool_call", () => ({ block: true, blockReason: "Not today." }), { priority: 50 });`;

let gateway, running;

const rows = (page: Page, text: string) => page.getByRole("row").filter({ hasText: text });
const save = (page: Page) => page.getByRole("dialog").getByRole("button", { name: "Save" }).click();

async function visit(page: Page, name: string) {
  await page.goto(running.signInUrl);
  await untilLive(page);
  await go(page, name);
}

test.beforeAll(async () => {
  test.setTimeout(240_000);
  const home = createHome({
    ...pluginFiles(".openclaw/extensions/guard", GUARD),
    ...skillFile(".openclaw/skills/almanac"),
    ...hookFiles(".openclaw/hooks/greet", { events: ["command:reset"] }),
  });
  gateway = await startGateway({
    home,
    config: {
      plugins: { entries: { guard: { enabled: true } } },
      hooks: { internal: { entries: { "command-logger": { enabled: true } } } },
    },
  });
  const installed = await runCli(["recorder", "install", "--trace-typed", "--yes"], { env: gateway.env });
  expect(installed.code, installed.stderr).toBe(0);
  running = await startConsole({ env: gateway.env });
});

test.afterAll(async () => {
  await running?.stop();
  await gateway?.stop();
});

test("a plugin's typed hook is listed, and its block of a tool call is in the timeline", async ({ page }) => {
  await visit(page, "Plugins");
  await expect(card(page, "guard")).toContainText(/before_tool_call.*priority 50.*recorder/, PATIENTLY);

  await go(page, "Timeline");
  gateway.queueToolCall({ name: "read", input: { path: "notes.txt" } });
  const runId = randomUUID();
  await gateway.call("chat.send", { sessionKey: "agent:main:typed", message: "Go", idempotencyKey: runId });
  await gateway.call("agent.wait", { runId, timeoutMs: 100_000 });
  await rows(page, "guard blocked").click();
  const details = page.getByRole("region", { name: "Event details" });
  await expect(details).toContainText("guard blocked this call of read");
  await expect(details).toContainText("Not today.");
  expect(gateway.modelRequests().at(-1)).toContain("Not today.");
});

test("a skill is switched off, and OpenClaw's own list agrees", async ({ page }) => {
  await visit(page, "Skills");
  await card(page, "almanac").getByRole("switch").click();
  await save(page);
  await expect(card(page, "almanac")).toContainText("Its entry turns it off", PATIENTLY);

  const { stdout } = await runOpenClaw(["skills", "list", "--json"], gateway);
  expect(JSON.parse(stdout).skills).toContainEqual(
    expect.objectContaining({ name: "almanac", disabled: true }),
  );
});

test("a restart is watched through shutdown and start-up", async ({ page }) => {
  await visit(page, "Gateway");
  await page.getByRole("button", { name: /^Restart/ }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Restart" }).click();
  const progress = page.getByRole("region", { name: "Restart", exact: true });
  await expect(progress).toContainText("The gateway is back", PATIENTLY);
  await expectAccessible(page);

  await progress.getByRole("link", { name: "See what fired" }).click();
  await expect(rows(page, "gateway:shutdown")).toHaveCount(1);
  await expect(rows(page, "gateway:startup")).toHaveCount(1, PATIENTLY);
});

test("a console on 2026.7.35 has its own verdicts, and switches a hook of a gateway added by URL", async ({
  page,
}) => {
  await running.stop();
  const { env } = layOut({ ...JUDGED_OTHERWISE, env: standInRelease("2026.7.35") }).host;
  running = await startConsole({ env: { ...env, OPENCLAW_GATEWAY_PORT: String(await freePort()) } });
  await visit(page, "Hooks");
  await expect(page.getByRole("main")).toContainText("2026.7.35");
  await expect(card(page, "unnamed")).toContainText("Will load");
  await expect(card(page, "on-idle")).toContainText("Never fires");

  await go(page, "Settings");
  const form = page.getByRole("form", { name: "Add a remote gateway" });
  await form.getByLabel("Name", { exact: true }).fill("second");
  await form.getByLabel("URL").fill(gateway.url);
  await form.getByLabel("Secret").fill(gateway.token);
  await button(page, "Add gateway").click();
  await expect(card(page, "greet")).toContainText("Off", PATIENTLY);
  await untilLive(page);

  await card(page, "greet").getByRole("switch").click();
  await expect(page.getByRole("dialog")).toContainText(/comment/);
  await save(page);
  await expect(card(page, "greet")).toContainText("Running", PATIENTLY);
  await expect(card(page, "session-memory")).toContainText("Off");

  await go(page, "Timeline");
  await gateway.call("sessions.reset", { key: "agent:main:afar", reason: "reset" });
  await rows(page, "command:reset").click();
  await expect(page.getByRole("region", { name: "Event details" })).toContainText(/greet.*ran/);
  expect(await page.content()).not.toContain(gateway.token);
});
