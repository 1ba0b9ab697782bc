import { expect } from "@playwright/test";
import { button, expectAccessible, expectAccessibleEverywhere, test } from "./support/browser";

const GUARD = { type: "command", if: "Bash(git push *)", command: "echo Ask first >&2; exit 1" };
const SETTINGS = { hooks: { PreToolUse: [{ matcher: "Bash", hooks: [GUARD] }] } };

test("the tester finds the hook for a call, and its test run says that exit 1 does not block", async ({
  page,
  open,
}) => {
  await open("/events?tool=Bash", { ".claude/settings.json": JSON.stringify(SETTINGS) }, [
    "--runtime",
    "claude-code",
  ]);
  await expect(page.getByRole("region", { name: "The five common events" })).toContainText("PreToolUse");
  const hooks = page.getByRole("list", { name: "Hooks on PreToolUse" });
  await page.getByLabel("Input", { exact: true }).fill("ls");
  await expect(hooks).toContainText(/Would not.*does not fit/);
  await page.getByLabel("Input", { exact: true }).fill("ls && git push");
  await expect(hooks).toContainText("Would run");
  await expectAccessible(page);

  await hooks.getByRole("link").click();
  await page.getByRole("tab", { name: "Test", exact: true }).click();
  await expect(page.getByLabel("Event input")).toContainText('"command": "git push"');
  await button(page, "Run").click();
  await expect(page.getByRole("dialog")).toContainText("really happens");
  await button(page, "Run it").click();
  const result = page.getByRole("region", { name: "Result" });
  await expect(result.getByRole("status")).toContainText("exit 1");
  await expect(result).toContainText("Exit code 1 does not block");
  await expect(result.getByRole("group", { name: "Output" })).toContainText("Ask first");
  await expectAccessibleEverywhere(page);
});
