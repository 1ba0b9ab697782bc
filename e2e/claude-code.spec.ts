import { existsSync } from "node:fs";
import path from "node:path";
import { expect, type Page } from "@playwright/test";
import { button, card, go, read, test } from "./support/browser";
import { realClaudeCode, runClaude } from "./support/claude-code";
import { chromiumPath } from "./support/programs";

test.skip(!realClaudeCode() || !chromiumPath(), "Needs the real Claude Code and a browser.");

const PROJECT = "Demo App";
const SETTINGS = `${PROJECT}/.claude/settings.json`;
const HANDOVER = "다음: finish the marmalade parser";
const MARKER = { type: "command", command: 'touch "$CLAUDE_PROJECT_DIR/fired"', statusMessage: "marker" };

async function addRecipe(page: Page, name: RegExp) {
  await go(page, "Hooks");
  await page.getByRole("link", { name: "New hook" }).click();
  await page.getByRole("radio", { name }).click();
  await expect(page.getByRole("region", { name: "Review change" })).toContainText(`${PROJECT}/.claude`);
  await button(page, "Add recipe").click();
  await expect(page).toHaveURL(/\/hooks\/.*tab=test/);
}

test("a recipe blocks an edit until it is off, a handover reaches the model, and a matcher is mended", async ({
  open,
  page,
}) => {
  const { home } = await open(
    "/settings",
    {
      ".claude/settings.json": "{}\n",
      [SETTINGS]: JSON.stringify(
        { hooks: { PostToolUse: [{ matcher: "write", hooks: [MARKER] }] } },
        null,
        2,
      ),
      [`${PROJECT}/HANDOVER.md`]: HANDOVER,
    },
    ["--project", `~/${PROJECT}`],
  );
  const cwd = path.join(home, PROJECT);
  const has = (file: string) => existsSync(path.join(cwd, file));
  const write = (file: string) =>
    runClaude({
      home,
      cwd,
      calls: [{ name: "Write", input: { file_path: path.join(cwd, file), content: "A=1" } }],
    });

  await test.step("the recorder is installed", async () => {
    await page.getByRole("button", { name: /^Install/ }).click();
    await page
      .getByRole("dialog")
      .getByRole("button", { name: /^(Save|Install)/ })
      .click();
    await expect(page.getByRole("button", { name: /^Uninstall/ })).toBeVisible();
  });

  await test.step("the guard blocks an edit, and the timeline gives its reason", async () => {
    await addRecipe(page, /^Protect/);
    await go(page, "Timeline");
    await write(".env");
    expect(has(".env")).toBe(false);
    const row = page.getByRole("row").filter({ hasText: "PreToolUse" });
    await expect(row).toContainText(/blocked/i);
    await row.click();
    await expect(page.getByRole("region", { name: "Event details" })).toContainText("It holds secrets.");
  });

  await test.step("switched off, it lets the edit through, and on again restores the file", async () => {
    const before = read(home, SETTINGS);
    await go(page, "Hooks");
    const guard = page.getByRole("article", { name: /protect/i });
    await guard.getByRole("switch").click();
    await expect.poll(() => read(home, SETTINGS)).not.toContain("PreToolUse");
    await expect(guard).toContainText("Turned off");
    await write(".env");
    expect(read(cwd, ".env")).toBe("A=1");
    await guard.getByRole("switch").click();
    await expect.poll(() => read(home, SETTINGS)).toBe(before);
  });

  await test.step("the handover reaches the model", async () => {
    await addRecipe(page, /handover/i);
    const { requests } = await runClaude({ home, cwd });
    expect(requests.join()).toContain(HANDOVER);
  });

  await test.step("a matcher in the wrong case is flagged, and fires once it is fixed", async () => {
    expect(has("fired")).toBe(false);
    await go(page, "Hooks");
    await expect(card(page, "marker")).toContainText("Never fires");
    await card(page, "marker").getByRole("button", { name: /Write/ }).click();
    await page.getByRole("dialog").getByRole("button", { name: "Save" }).click();
    await expect(card(page, "marker")).not.toContainText("Never fires");
    await write("notes.txt");
    expect(has("fired")).toBe(true);
  });

  await expect(page.locator("body")).not.toContainText(/openclaw|gateway/i);
});
