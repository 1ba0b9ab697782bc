import { expect } from "@playwright/test";
import { button, card, expectAccessible, read, test } from "./support/browser";
import { pluginFiles } from "./support/plugins";

const CONFIG = ".openclaw/openclaw.json";
const listen = (priority) => `api.on("before_tool_call", () => {}, { priority: ${priority} });`;

test("a plugin is found by its hook, turned on through the review, and takes its place on the map", async ({
  page,
  open,
}) => {
  const config =
    "{\n  // Mine\n  plugins: { entries: { audit: { enabled: true }, guard: { enabled: false } } },\n}\n";
  const { home } = await open("/plugins?q=before_tool", {
    [CONFIG]: config,
    ...pluginFiles(".openclaw/extensions/audit", listen(1)),
    ...pluginFiles(".openclaw/extensions/guard", listen(50)),
    ...pluginFiles(".openclaw/extensions/quiet"),
  });
  await expect(page.getByRole("article")).toHaveCount(2);
  const guard = card(page, "guard");
  await expect(guard).toContainText(/before_tool_call.*priority 50.*read from its code/);

  await guard.getByRole("switch").click();
  await expect(page.getByRole("dialog")).toContainText(/1 hook will start.*guard › before_tool_call/);
  await button(page, "Save").click();
  await expect(guard.getByRole("switch")).toBeChecked();
  expect(read(home, CONFIG)).toBe(config.replace("false", "true"));

  await guard.getByRole("link", { name: "before_tool_call" }).click();
  const typed = page.getByRole("region", { name: "Typed hooks" });
  await expect(typed.getByRole("list", { name: "Listeners" })).toHaveText(/^guard.*audit/);
  await expect(typed.getByRole("heading", { level: 4 })).toHaveCount(1);
  await button(page, "Show all 42").click();
  await expect(typed.getByRole("heading", { level: 4 })).toHaveCount(42);
  await expectAccessible(page);
});
