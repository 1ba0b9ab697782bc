import { existsSync } from "node:fs";
import path from "node:path";
import { expect } from "@playwright/test";
import { button, card, expectAccessible, read, test } from "./support/browser";
import { runCli } from "./support/cli";
import { hookFiles } from "./support/layout";
import { chromiumPath } from "./support/programs";

const CONFIG = ".openclaw/openclaw.json";

test.skip(!chromiumPath(), "Chromium was not found.");

test("a hook is created from a template, deleted, and brought back", async ({ open, page }) => {
  const { home } = await open("/hooks", { [CONFIG]: "{}\n", ...hookFiles(".openclaw/hooks/old") });
  const name = page.getByRole("textbox", { name: "Name" });
  const review = page.getByRole("region", { name: "Review files" });
  await page.getByRole("link", { name: "New hook" }).click();

  await name.fill("../old");
  await expect(name).toHaveAccessibleDescription(/only letters/);
  await name.fill("OLD");
  await expect(name).toHaveAccessibleDescription(/exists already/);
  await expect(button(page, "Create")).toBeDisabled();
  await page.getByLabel("Place").selectOption("main");
  await name.fill("old");
  await expect(page.getByRole("status").filter({ hasText: "would be shadowed" })).toBeVisible();
  await expect(review).toContainText("would be shadowed");

  await name.fill("audit");
  await page.getByRole("radio", { name: "Audit log" }).check();
  await page.getByRole("checkbox", { name: "session:patch" }).check();
  await page.getByRole("switch", { name: "Switch on once created" }).click();
  await expect(review).toContainText("1 hook will start");
  await expectAccessible(page);
  await button(page, "Create").click();
  await expect(page).toHaveURL(/\/hooks\/audit\?.*tab=edit/);
  const manifest = ".openclaw/workspace/hooks/audit/HOOK.md";
  const written = read(home, manifest);
  expect(written).toContain('"message:sent", "session:patch"]');

  await button(page, "Delete").click();
  await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await expect(card(page, "old")).toBeVisible();
  expect(existsSync(path.join(home, manifest))).toBe(false);
  const toast = page.getByRole("listitem").filter({ hasText: "Saved: Delete" });
  await toast.getByRole("button", { name: "Undo" }).click();
  await expect(card(page, "audit").getByRole("switch")).toBeChecked();
  expect(read(home, manifest)).toBe(written);
});

test("a bundled hook is copied, and the command line creates one", async ({ open, page }) => {
  const { home } = await open("/hooks/boot-md", {}, ["--demo"]);
  await expect(button(page, "Delete")).toBeHidden();
  await button(page, "Copy to customise").click();
  await expect(page.getByRole("dialog")).toContainText("The copy overrides the original");
  await button(page, "Copy").click();
  await expect(page).toHaveURL(/tab=edit/);
  await expect(button(page, "Delete")).toBeVisible();

  const args = ["new", "hi", "--offline", "--template", "reset-reply", "--event", "command:new", "--enable"];
  const cli = (...more: string[]) => runCli([...args, ...more], { env: { HOME: home } });
  expect((await cli("--dry-run")).stdout).toContain("Starts: hi");
  expect((await cli("--yes", "--read-only")).code).toBe(1);
  expect((await cli("--yes", "--bin", "/bin/sh")).stderr).toContain("without a path");
  expect(existsSync(path.join(home, ".openclaw"))).toBe(false);
  expect(JSON.parse((await cli("--yes", "--json")).stdout)).toMatchObject({ outcome: "saved" });
  expect(read(home, ".openclaw/hooks/hi/HOOK.md")).toContain('events: ["command:new"]');
});
