import { existsSync } from "node:fs";
import path from "node:path";
import { expect } from "@playwright/test";
import { button, expectAccessible, read, test } from "./support/browser";
import { runCli } from "./support/cli";
import { writeFiles } from "./support/home";
import { chromiumPath } from "./support/programs";
import { recorded, SPOOL, spoolLines } from "./support/spool";

const CONFIG = ".openclaw/openclaw.json";
const PLUGIN = ".openclaw/hookscope/recorder/index.js";
const DAY_MS = 24 * 60 * 60 * 1000;

const ORIGINAL = `// Kept as written.
{
  logging: { file: "~/gateway.log" },
  plugins: {
    allow: ["telegram"], // 허용 목록
  },
}
`;

test.skip(!chromiumPath(), "Chromium was not found.");

test("the recorder is installed, opted in, updated and uninstalled, each after a review", async ({
  open,
  page,
}) => {
  const { home, dataDir } = await open("/settings", { [CONFIG]: ORIGINAL });
  const cli = (...args: string[]) =>
    runCli(["recorder", ...args, "--offline"], { env: { HOME: home, HOOKSCOPE_HOME: dataDir } });
  const panel = page.getByRole("region", { name: "Recorder" });
  const dialog = page.getByRole("dialog");
  const recordText = page.getByRole("switch", { name: "Record message text" });
  await expect(panel).toContainText("Not installed");
  await expect(recordText).toBeDisabled();

  const dryRun = await cli("install", "--dry-run");
  expect(dryRun.stdout).toMatch(/recorder\/index\.js \(created, [\d.]+ kB\)/);
  expect(dryRun.stdout.split("\n").length).toBeLessThan(40);
  expect((await cli("install", "--dry-run", "--json")).stdout).not.toContain("configSchema");

  await button(page, "Install").click();
  await expect(dialog).toContainText('allow: ["telegram", "hookscope-recorder"], // 허용 목록');
  await expect(dialog).toContainText("Message text and transcripts will not be recorded");
  await expect(dialog).not.toContainText("configSchema");
  await dialog.getByText("openclaw.plugin.json").click();
  await expect(dialog).toContainText("configSchema");
  await expectAccessible(page);
  expect(existsSync(path.join(home, PLUGIN))).toBe(false);
  await button(page, "Save").click();
  await expect(panel).toContainText("records whenever the gateway runs");

  await recordText.click();
  await expect(dialog).toContainText("recordText: true");
  await button(page, "Save").click();
  await expect(recordText).toBeChecked();
  expect((await cli("install", "--no-record-text", "--yes")).code).toBe(0);
  await expect(recordText).not.toBeChecked();

  const traceTyped = page.getByRole("switch", { name: "Trace typed hooks" });
  await traceTyped.click();
  await expect(dialog).toContainText("traceTyped: true");
  await button(page, "Save").click();
  await expect(traceTyped).toBeChecked();
  expect((await cli("install", "--no-trace-typed", "--yes")).code).toBe(0);
  await expect(traceTyped).not.toBeChecked();

  const shipped = read(home, PLUGIN);
  writeFiles(home, { [PLUGIN]: "export default {};\n" });
  expect(JSON.parse((await cli("status", "--json")).stdout)).toMatchObject({
    state: "waiting",
    outdated: true,
  });
  await button(page, "Update").click();
  await button(page, "Save").click();
  await expect(button(page, "Update")).toBeHidden();
  await expect(dialog).toBeHidden();
  expect(read(home, PLUGIN)).toBe(shipped);

  await button(page, "Uninstall").click();
  await button(page, "Save").click();
  await expect(panel).toContainText("Not installed");
  expect(read(home, CONFIG)).toBe(ORIGINAL);
  expect(existsSync(path.dirname(path.join(home, PLUGIN)))).toBe(false);
});

test("history is deleted only after a yes", async ({ open, page }) => {
  const events = [40, 20, 0].map((days) => recorded({ time: Date.now() - days * DAY_MS }));
  await open("/settings", { [CONFIG]: ORIGINAL, [SPOOL]: spoolLines(events) });
  const panel = page.getByRole("region", { name: "History" });
  const days = page.getByLabel("Days to keep");
  await expect(panel).toContainText("3 events");
  await expectAccessible(page);

  await days.fill("0");
  await expect(panel).toContainText("Give a whole number from 1 to 3,650.");
  await expect(button(page, "Save limits")).toBeDisabled();
  await days.fill("60");
  await days.press("Enter");
  await expect(page.getByText("Limits saved")).toBeVisible();

  await days.fill("30");
  await days.press("Enter");
  await expect(page.getByRole("dialog")).toContainText("Events older than 30 days will be deleted.");
  await button(page, "Save and delete").click();
  await expect(panel).toContainText("2 events");

  await button(page, "Clear history").click();
  await button(page, "Keep them").click();
  await button(page, "Clear history").click();
  await button(page, "Delete 2 events").click();
  await expect(panel).toContainText("0 events");
});

test("a read-only console offers no change", async ({ open, page }) => {
  const { url } = await open("/settings", { [CONFIG]: ORIGINAL }, ["--offline", "--read-only"]);
  await expect(button(page, "Install")).toHaveAttribute("title", /--read-only/);
  for (const control of [
    button(page, "Install"),
    button(page, "Clear history"),
    page.getByLabel("Days to keep"),
  ])
    await expect(control).toBeDisabled();

  for (const method of ["gateway.reloadHooks", "gateway.restart", "history.clear"]) {
    const reply = await page.request.post(`${url}/api/trpc/${method}`, {
      data: {},
      headers: { origin: url },
    });
    expect([reply.status(), await reply.text()]).toEqual([403, expect.stringContaining("--read-only")]);
  }
});
