import { expect } from "@playwright/test";
import JSON5 from "json5";
import { button, card, read, test } from "./support/browser";
import { hookFiles } from "./support/layout";
import { chromiumPath } from "./support/programs";
import { skillFile } from "./support/skills";

const CONFIG = ".openclaw/openclaw.json";

test.skip(!chromiumPath(), "Chromium was not found.");

test("a skill gets its key, has its hook installed, and is switched off", async ({ page, open }) => {
  const { home } = await open("/skills", {
    [CONFIG]: '// Kept.\n{ logging: { file: "~/gateway.log" } }\n',
    ...skillFile(".openclaw/skills/linear", { primaryEnv: "KEY", requires: { env: ["KEY"] } }),
    ...hookFiles(".openclaw/skills/linear/hooks/remind"),
  });
  const linear = card(page, "linear");
  await expect(linear).toContainText("It needs KEY");

  await linear.getByRole("link", { name: "linear" }).click();
  await page.getByLabel("API key", { exact: true }).fill("typed-secret");
  await expect(page.getByRole("region", { name: "Review change" })).toContainText("apiKey");
  await button(page, "Save").click();
  await expect(page.getByRole("region", { name: "Eligibility" })).toContainText("Will be ready");
  await expect(page.getByLabel("API key", { exact: true })).toHaveValue("");

  await button(page, "Install the hook remind").click();
  await page.getByRole("dialog").getByRole("button", { name: "Install" }).click();
  await expect(page.getByRole("list", { name: "Hooks in this skill" })).toContainText("Installed already.");

  await page.getByRole("switch", { name: "linear" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Save" }).click();
  await expect(page.getByRole("switch", { name: "linear" })).not.toBeChecked();
  expect(read(home, CONFIG)).toContain("// Kept.");
  expect(JSON5.parse(read(home, CONFIG))).toMatchObject({
    skills: { entries: { linear: { apiKey: "typed-secret", enabled: false } } },
  });
});
