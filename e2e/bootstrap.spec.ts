import { readFileSync } from "node:fs";
import path from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect, type Page } from "@playwright/test";
import JSON5 from "json5";
import { startConsole, type RunningConsole } from "./support/console";
import { createHome, writeFiles } from "./support/home";
import { checkout, chromiumPath } from "./support/programs";

const CONFIG = ".openclaw/openclaw.json";
const FILES = {
  ".openclaw/workspace/AGENTS.md": "x".repeat(1000),
  ".openclaw/workspace/packages/api/AGENTS.md": "x".repeat(4210),
  ".openclaw/workspace/packages/api/TOOLS.md": "Tools",
  ".openclaw/workspace/packages/코어/AGENTS.md": "가".repeat(26_400),
  ".openclaw/workspace-writer/packages/drafts/AGENTS.md": "Drafts",
};

function config(entry: object) {
  const hooks = { internal: { entries: { "bootstrap-extra-files": { enabled: true, ...entry } } } };
  const agents = { entries: { main: { default: true }, writer: { bootstrapTotalMaxChars: 9000 } } };
  return { [CONFIG]: JSON.stringify({ hooks, agents, logging: { file: "~/gateway.log" } }, null, 2) };
}

const test = base.extend<{ open: (entry: object, args?: string[]) => Promise<string> }>({
  /** Opens the form on an install with this entry, and gives its home. */
  async open({ page }, provide) {
    const errors: string[] = [];
    page.on("pageerror", (error) => errors.push(error.message));
    let running: RunningConsole | undefined;
    await provide(async (entry, args = []) => {
      const home = createHome({ ...FILES, ...config(entry) });
      const env = { HOME: home, OPENCLAW_BUNDLED_HOOKS_DIR: path.join(checkout, "examples/demo/bundled") };
      running = await startConsole({ args: ["--offline", ...args], env });
      await page.request.get(running.signInUrl);
      await page.goto(`${running.url}/hooks/bootstrap-extra-files?tab=settings`);
      await expect(page.getByRole("meter")).toBeVisible();
      return home;
    });
    await running?.stop();
    expect(errors).toEqual([]);
  },
});

test.skip(!chromiumPath(), "Chromium was not found.");

const fields = (page: Page) => page.getByLabel("Pattern");
const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const saved = (home: string) =>
  JSON5.parse(readFileSync(path.join(home, CONFIG), "utf8")).hooks.internal.entries["bootstrap-extra-files"];

test("a pattern is completed, previewed as it is typed, and saved", async ({ page, open }) => {
  const home = await open({});
  await button(page, "Add pattern").click();
  await expect(fields(page)).toBeFocused();
  await expect(button(page, "Save")).toBeDisabled();

  await page.keyboard.type("pa");
  await expect(page.getByRole("option", { name: "packages/" })).toBeVisible();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await page.keyboard.type("*/");
  await page.getByRole("option", { name: "SOUL.md" }).click();
  await expect(fields(page)).toHaveValue("packages/*/SOUL.md");
  await expect(fields(page)).toHaveAccessibleDescription("Matches nothing");

  await fields(page).fill("packages/*/*.md");
  await expect(fields(page)).toHaveAccessibleDescription("3 matches, 2 will load");
  await expect(page.getByText("packages/코어/AGENTS.md 26,400 characters, cut to 12,")).toBeVisible();
  await expect(page.getByText("packages/api/TOOLS.md this name no longer loads")).toBeVisible();

  await button(page, "Add pattern").click();
  await expect(page.getByRole("listbox")).toBeVisible();
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  await button(page, "Save").click();
  await expect.poll(() => saved(home)).toEqual({ enabled: true, paths: ["packages/*/*.md"] });
});

test("rows move by keyboard, in the list that is in force", async ({ page, open }) => {
  const home = await open({ files: ["a/AGENTS.md", "b/AGENTS.md", "c/AGENTS.md", "patterns/AGENTS.md"] });
  await expect(fields(page)).toHaveCount(4);
  await button(page, "Remove patterns/AGENTS.md").click();
  await fields(page).first().focus();
  await page.keyboard.press("Alt+ArrowDown");
  await page.keyboard.press("Alt+ArrowDown");
  await expect(fields(page).last()).toBeFocused();
  await button(page, "Move c/AGENTS.md up").press("Enter");
  await expect(button(page, "Move c/AGENTS.md up")).toBeFocused();
  await button(page, "Save").click();
  await expect
    .poll(() => saved(home))
    .toEqual({ enabled: true, files: ["c/AGENTS.md", "b/AGENTS.md", "a/AGENTS.md"] });
});

test("an ignored list outlives retyping, and never comes into force", async ({ page, open }) => {
  const home = await open({ paths: ["a/AGENTS.md"], files: ["old/AGENTS.md"] });
  await fields(page).clear();
  await expect(page.getByText("would come into force, so saving removes it too")).toBeVisible();
  await fields(page).fill("b/AGENTS.md");
  await button(page, "Save").click();
  await expect
    .poll(() => saved(home))
    .toEqual({ enabled: true, paths: ["b/AGENTS.md"], files: ["old/AGENTS.md"] });

  await expect(page.getByText("Edits are shown here for review")).toBeVisible();
  await button(page, "Remove b/AGENTS.md").click();
  await button(page, "Save").click();
  await expect.poll(() => saved(home)).toEqual({ enabled: true, paths: [] });
});

test("the form follows the file, and keeps what was typed", async ({ page, open }) => {
  const home = await open({ paths: ["a/AGENTS.md"] });
  writeFiles(home, config({ paths: ["b/AGENTS.md"] }));
  await expect(fields(page)).toHaveValue("b/AGENTS.md");
  await fields(page).fill("typed/AGENTS.md");
  writeFiles(home, config({ paths: ["b/AGENTS.md"], files: ["c/AGENTS.md"] }));
  await expect(page.getByText("is ignored while")).toBeVisible();
  await expect(fields(page)).toHaveValue("typed/AGENTS.md");
});

test("patterns added and removed in the file are merged with those typed", async ({ page, open }) => {
  const home = await open({ paths: ["a/AGENTS.md", "b/AGENTS.md"] });
  await expect(page.getByRole("region", { name: "Problems" })).toBeVisible();
  await expect(button(page, "Edit patterns")).toHaveCount(0);
  await button(page, "Add pattern").click();
  await page.keyboard.type("mine/");
  writeFiles(home, config({ paths: ["theirs/AGENTS.md", "c/AGENTS.md", "b/AGENTS.md"] }));
  await expect(page.getByText("Both changes are kept")).toBeVisible();
  await page.keyboard.type("AGENTS.md");
  await button(page, "Remove c/AGENTS.md").click();
  await button(page, "Save").click();
  await expect.poll(() => saved(home).paths).toEqual(["theirs/AGENTS.md", "b/AGENTS.md", "mine/AGENTS.md"]);
});

test("the previewed agent is in the address, and choosing one keeps the edits", async ({ page, open }) => {
  await open({ paths: ["packages/*/AGENTS.md"] });
  await fields(page).fill("**/AGENTS.md");
  await page.getByLabel("Agent to preview").selectOption("writer");
  await expect(page).toHaveURL(/workspace=writer/);
  await expect(page.getByText("packages/drafts/AGENTS.md")).toBeVisible();
  await expect(page.getByText("9,000 in all (agents.entries.writer.bootstrapTotalMaxChars)")).toBeVisible();
  await expect(fields(page)).toHaveValue("**/AGENTS.md");
});

test("a slow search can be cancelled", async ({ page, open }) => {
  await open({ paths: ["packages/*/AGENTS.md"] });
  const slow = "{a,b}".repeat(150);
  const asked = page.waitForRequest(
    (request) => /bootstrap.preview/.test(request.url()) && request.postData()!.includes(`${slow}5`),
  );
  await fields(page).fill(slow);
  for (const row of [1, 2, 3, 4, 5]) {
    await button(page, "Add pattern").click();
    await fields(page)
      .nth(row)
      .fill(slow + row);
  }
  await asked;
  const dropped = page.waitForEvent("requestfailed", (request) =>
    request.url().includes("bootstrap.preview"),
  );
  await button(page, "Cancel").click();
  await dropped;
  await expect(page.getByText("The search was cancelled.")).toBeVisible();
  await button(page, "Search again").click();
  await expect(page.getByText("Searching the workspace")).toBeVisible();
});

test("a read-only console shows the matches, and takes no edit", async ({ page, open }) => {
  await open({ paths: ["packages/*/AGENTS.md"] }, ["--read-only"]);
  await expect(page.getByText("4,210 characters")).toBeVisible();
  await expect(fields(page)).toBeDisabled();
  await expect(button(page, "Add pattern")).toBeDisabled();
});
