import path from "node:path";
import { expect } from "@playwright/test";
import { button, expectAccessibleEverywhere, read, test, untilLive } from "./support/browser";
import { writeFiles } from "./support/home";

const settings = (command: string) =>
  `${JSON.stringify({ hooks: { PreToolUse: [{ matcher: "Bash", hooks: [{ type: "command", command }] }] } }, null, 2)}\n`;

const SETTINGS = "R&D 메모/.claude/settings.json";

test("a project that is chosen by keyboard stays the target, on every page and in every change", async ({
  page,
  open,
}) => {
  const { home, url } = await open("/hooks", {
    ".openclaw/openclaw.json": "{}",
    ".claude/settings.json": "{}",
    [SETTINGS]: settings("echo first"),
  });
  const project = path.join(home, "R&D 메모");
  writeFiles(home, {
    ".claude.json": JSON.stringify({ projects: { [project]: { hasTrustDialogAccepted: true } } }),
  });
  const key = `claude-code:${project}`;
  const target = () => new URL(page.url()).searchParams.get("target");

  await page.getByTitle("Switch target").press("Enter");
  await expect(page.getByRole("option", { name: /R&D 메모/ })).toBeVisible();
  await page.keyboard.insertText("메모");
  await expect(page.getByRole("option")).toHaveCount(1);
  await expect(page.getByRole("option", { selected: true })).toContainText("R&D 메모");
  await page.keyboard.press("Enter");
  await page.waitForURL((address) => address.searchParams.get("target") === key);
  await untilLive(page);

  const hook = page.getByRole("article");
  await expect(hook).toContainText("echo first");
  await expect(hook).toContainText("matching Bash");
  await hook.getByRole("heading").getByRole("link").click();
  await expect(page.getByRole("list", { name: "Source" })).toContainText('"command": "echo first"');

  // Another command is another id.
  const before = page.url();
  writeFiles(home, { [SETTINGS]: settings("echo second") });
  await page.waitForURL((address) => address.href !== before);
  await expect(page.getByRole("list", { name: "Source" })).toContainText("echo second");
  expect(target()).toBe(key);

  await page.getByRole("switch").click();
  await expect.poll(() => read(home, SETTINGS)).not.toContain("echo second");

  for (const name of ["Timeline", "Events", "Changes", "Settings"]) {
    await page.getByRole("navigation", { name: "Pages" }).getByRole("link", { name }).click();
    await expect(page.getByRole("heading", { level: 1, name })).toBeVisible();
    expect(target()).toBe(key);
    expect(await page.locator("body").innerText()).not.toMatch(/openclaw|gateway|HOOK\.md/i);
  }

  const parked = page.getByRole("region", { name: "Parked hooks" });
  await expect(parked.getByRole("listitem")).toContainText(SETTINGS);
  await button(page, "Turn all back on").click();
  await page.getByRole("dialog").getByRole("button", { name: "Save" }).click();
  await expect(parked).toContainText("None is parked now.");
  expect(read(home, SETTINGS)).toBe(settings("echo second"));

  // Also takes down the toast, whose fading would fail the check of contrast.
  await page.reload();
  await untilLive(page);
  await page.getByTitle("Switch target").click();
  await expect(page.getByRole("option", { name: /Current/ })).toContainText("R&D 메모");
  await expectAccessibleEverywhere(page);

  const status = async (query: string) => (await page.request.get(`${url}/packs${query}`)).status();
  expect([await status(""), await status("?target=claude-code")]).toEqual([200, 404]);
});
