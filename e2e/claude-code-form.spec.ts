import { expect } from "@playwright/test";
import { button, expectAccessibleEverywhere, read, test } from "./support/browser";
import { chromiumPath } from "./support/programs";

const USER = ".claude/settings.json";
const LOCAL = "app/.claude/settings.local.json";

test.skip(!chromiumPath(), "Chromium was not found.");

test("a Claude Code hook is created, edited, moved and deleted in its form", async ({ open, page }) => {
  const { home } = await open("/new", { [USER]: '{ "model": "opus" }\n', [LOCAL]: "{}\n" }, [
    "--project",
    "~/app",
  ]);
  const field = (name: string) => page.getByLabel(name, { exact: true });
  const settings = (file: string): unknown => JSON.parse(read(home, file));
  const review = page.getByRole("region", { name: "Review change" });
  async function save(shown: string) {
    const from = page.url();
    await expect(review).toContainText(shown);
    // By keyboard, as the toast of the last save may lie over the button.
    await expect(button(page, "Save")).toBeEnabled();
    await button(page, "Save").press("Enter");
    await page.waitForURL((url) => url.href !== from && /^\/hooks\/./.test(url.pathname));
    await expect(page.getByRole("tab", { name: "Definition" })).toHaveAttribute("aria-selected", "true");
  }

  await page.getByRole("radio", { name: "From scratch" }).click();
  await expect(page).toHaveURL(/from=scratch/);
  await field("Event").selectOption("SessionStart");
  await expect(field("Type").getByRole("option")).toHaveText(["Command", "MCP tool"]);
  await expect(field("Only if")).toBeHidden();

  await field("Event").selectOption("PreToolUse");
  await field("Matcher").fill("bash");
  await field("Command").fill("echo 안녕");
  await expect(page.getByRole("region", { name: "Problems after saving" })).toContainText("Bash");
  await field("Matcher").fill("");
  await page.getByRole("checkbox", { name: "Bash", exact: true }).check();
  await save('"Bash"');
  expect(settings(LOCAL)).toEqual({
    hooks: { PreToolUse: [{ matcher: "Bash", hooks: [{ type: "command", command: "echo 안녕" }] }] },
  });

  await page.getByRole("tab", { name: "Edit" }).click();
  await expect(page).toHaveURL(/tab=edit/);
  await field("Event").selectOption("Stop");
  await expect(field("Matcher")).toBeHidden();
  await field("Type").selectOption("prompt");
  await field("Prompt").fill("Is it finished?");
  await field("Scope").selectOption("user");
  await expect(review).toContainText("~/.claude/settings.json");
  await expectAccessibleEverywhere(page);
  await save("Is it finished?");
  expect(read(home, LOCAL)).not.toContain("echo");
  expect(settings(USER)).toEqual({
    model: "opus",
    hooks: { Stop: [{ hooks: [{ type: "prompt", prompt: "Is it finished?" }] }] },
  });

  await button(page, "Delete").click();
  await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await expect(page).toHaveURL(/\/hooks$/);
  expect(read(home, USER)).not.toContain("finished");
});
