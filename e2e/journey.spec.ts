import { readFileSync, rmSync } from "node:fs";
import { expect, test, type Page } from "@playwright/test";
import { runCli } from "./support/cli";
import { startConsole } from "./support/console";
import { startGateway } from "./support/gateway";
import { createHome, writeFiles } from "./support/home";
import { hookFiles } from "./support/layout";
import { chromiumPath, realOpenClaw } from "./support/programs";

test.skip(!realOpenClaw() || !chromiumPath(), "Needs the real OpenClaw and a browser.");
test.describe.configure({ mode: "serial", timeout: 240_000 });

let gateway, running;

const card = (page: Page, name: string) => page.getByRole("article", { name, exact: true });
const flip = (page: Page, name: string) => card(page, name).getByRole("switch").click();
const rows = (page: Page, event: string) => page.getByRole("row").filter({ hasText: event });
const reset = (reason: string) =>
  gateway.call("sessions.reset", { key: "agent:main:telegram:direct:1042", reason });

test.beforeAll(async () => {
  test.setTimeout(240_000);
  const home = createHome({
    ...hookFiles(
      ".openclaw/hooks/thrower",
      { events: ["command:reset"] },
      'export default () => { throw new Error("out of ink"); };',
    ),
    ...hookFiles(".openclaw/hooks/service-only", { requires: { env: ["SERVICE_KEY"] } }),
    // Only running it shows that it fails.
    ...hookFiles(".openclaw/hooks/fails-late", {}, 'JSON.parse("{");\nexport default () => {};'),
    ".openclaw/extensions/coded/openclaw.plugin.json":
      '{"id":"coded","activation":{"onStartup":true},"configSchema":{"type":"object"}}',
    ".openclaw/extensions/coded/package.json":
      '{"name":"coded","version":"1.0.0","type":"module","openclaw":{"extensions":["./index.js"]}}',
    ".openclaw/extensions/coded/index.js":
      'export default { id: "coded", register(api) { api.registerHook("command:stop", () => {}, { name: "in-code" }); } };',
  });
  gateway = await startGateway({
    home,
    env: { SERVICE_KEY: "only the gateway has this" },
    config: { plugins: { entries: { coded: { enabled: true } } } },
  });
  running = await startConsole({ env: { ...gateway.env, SERVICE_KEY: undefined } });
});

test.afterAll(async () => {
  await running?.stop();
  await gateway?.stop();
});

test.beforeEach(async ({ page }) => {
  await page.goto(running.signInUrl);
  await expect(page.getByText("Connected · 2026.9.6")).toBeVisible();
});

test("a hook is switched on, applied, and seen to run, through a stop and start of the gateway", async ({
  page,
}) => {
  await expect(page).toHaveURL(`${running.url}/hooks`);
  await expect(card(page, "command-logger")).toContainText("Off");

  await flip(page, "command-logger");
  await expect(card(page, "command-logger")).toContainText("Applied", { timeout: 60_000 });
  await expect(card(page, "command-logger")).toContainText("Loaded");
  await expect(card(page, "session-memory")).toContainText("Off");
  expect(readFileSync(gateway.configPath, "utf8")).toContain("// A throwaway install.");

  await page.getByRole("link", { name: "Timeline" }).click();
  await expect(rows(page, "config reload")).toBeVisible();
  await reset("new");
  await expect(rows(page, "command:new")).toContainText("Telegram DM 1042");
  await rows(page, "command:new").click();
  await expect(page.getByText(/Seen by commands\.log and .*gateway stream/)).toBeVisible();
  await expect(rows(page, "command:new")).toHaveCount(1);

  await page.getByRole("link", { name: /^Hooks\b/ }).click();
  await expect(card(page, "command-logger")).toContainText("Running");

  await gateway.stop();
  await expect(page.getByText("The gateway is down")).toBeVisible();
  await expect(card(page, "command-logger")).toContainText("Will load");

  await gateway.start();
  await expect(page.getByText("Connected · 2026.9.6")).toBeVisible({ timeout: 60_000 });
  await expect(card(page, "command-logger")).toContainText("Loaded");
  await page.getByRole("link", { name: "Timeline" }).click();
  await reset("new");
  await expect(rows(page, "command:new")).toHaveCount(2);
});

test("what only the gateway knows is shown: its environment, and hooks registered in code", async ({
  page,
}) => {
  await expect(card(page, "in-code")).toContainText("Plugin · coded");
  await expect(card(page, "in-code").getByRole("switch")).toBeDisabled();
  await page.goto(`${running.url}/hooks/service-only`);
  await expect(page.getByText("Only the gateway has SERVICE_KEY")).toBeVisible();

  const env = { ...gateway.env, SERVICE_KEY: "" };
  const missing = async (...flags) =>
    JSON.parse((await runCli(["info", "service-only", "--json", ...flags], { env })).stdout).missing.env;
  expect(await missing()).toEqual([]);
  expect(await missing("--offline")).toEqual(["SERVICE_KEY"]);
});

test("a reload that the gateway refuses is shown with its reason, until the cause is switched off", async ({
  page,
}) => {
  await flip(page, "fails-late");
  await expect(card(page, "fails-late")).toContainText(/Refused.*Failed to load hook fails-late/, {
    timeout: 60_000,
  });
  await expect(card(page, "fails-late")).toContainText("Failed to load");

  await flip(page, "command-logger");
  await expect(page.getByText(/refuse this change until fails-late is fixed/)).toBeVisible();
  await expect(card(page, "command-logger")).toContainText("Still loaded", { timeout: 60_000 });

  await flip(page, "fails-late");
  await expect(card(page, "fails-late")).toContainText("Applied", { timeout: 60_000 });
  await expect(card(page, "command-logger")).toContainText(/Applied.*Off/);
});

test("a change from the command line is applied, and a handler's error joins its event", async ({ page }) => {
  for (const name of ["command-logger", "thrower"]) {
    const result = await runCli(["enable", name, "--yes"], { env: gateway.env });
    expect(result).toMatchObject({ code: 0, stdout: expect.stringContaining("Applied.") });
  }
  await expect(card(page, "thrower")).toContainText("Loaded");

  await page.getByRole("link", { name: "Timeline" }).click();
  await reset("reset");
  await rows(page, "command:reset").first().click();
  await expect(page.getByText("out of ink")).toBeVisible();
  await expect(rows(page, "command:reset")).toHaveCount(1);
});

test("an edited hook needs a reload, and a deleted one is missed", async ({ page }) => {
  writeFiles(gateway.home, { ".openclaw/hooks/thrower/handler.js": "export default () => {};\n" });
  await expect(card(page, "thrower")).toContainText("Needs a reload");
  rmSync(`${gateway.home}/.openclaw/hooks/thrower`, { recursive: true });
  await expect(page.getByText("No hook is named thrower")).toBeVisible();
  await expect(page.getByText("thrower is gone, but still loaded")).toBeVisible();
});
