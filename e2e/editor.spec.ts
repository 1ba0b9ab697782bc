import { expect, type Page } from "@playwright/test";
import { button, expectAccessible, read, test } from "./support/browser";
import { writeFiles } from "./support/home";
import { hookFiles } from "./support/layout";
import { chromiumPath } from "./support/programs";

const CONFIG = ".openclaw/openclaw.json";
const HANDLER = ".openclaw/hooks/greet/handler.js";
const EDIT = "/hooks/greet?tab=edit";
const SECRET = "stored-secret-1";
const CODE = `\uFEFF// 인사\r\nconst key = "${SECRET}";\r\n\r\nexport default (event) => {\r\n  event.messages.push("hi");\r\n};\r\n`;

const INSTALL = {
  [CONFIG]: JSON.stringify({
    hooks: { internal: { entries: { greet: { enabled: true, env: { KEY: SECRET } } } } },
  }),
  ...hookFiles(".openclaw/hooks/greet", {}, CODE),
};

const editor = (page: Page, name = "handler.js") => page.getByRole("textbox", { name, exact: true });
const region = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
const openFile = (page: Page, name: string) =>
  page.getByRole("group", { name: "Files" }).getByRole("button", { name }).click();

async function typeAfter(page: Page, line: string, text: string) {
  await page.locator(".cm-line:visible", { hasText: line }).first().click();
  await page.keyboard.press("End");
  await page.keyboard.type(text);
}

async function save(page: Page) {
  await page.keyboard.press("ControlOrMeta+s");
  await expect(page.getByRole("dialog").getByRole("button", { name: "Save" })).toBeEnabled();
  await page.keyboard.press("ControlOrMeta+s");
  await expect(page.getByRole("dialog")).toBeHidden();
}

test.skip(!chromiumPath(), "Chromium was not found.");

test("a handler is completed, checked, run, saved and undone, with its secret kept out of the page", async ({
  page,
  open,
}) => {
  const { home } = await open(EDIT, INSTALL);
  await expect(editor(page)).toContainText("••••••");
  expect(await page.content()).not.toContain(SECRET);

  await typeAfter(page, "push", "\nevent.context.commandS");
  await page.getByRole("option", { name: /commandSource/ }).click();
  await page.keyboard.type(".");
  await expect(region(page, "Problems")).toContainText("It blocks every reload");
  await expectAccessible(page);

  await page.keyboard.type("missing.length;");
  await expect(region(page, "Problems")).toBeHidden();
  await expect(button(page, "Run")).toBeEnabled();
  await page.keyboard.press("ControlOrMeta+Enter");
  await button(page, "Run it").click();
  await region(page, "Problems").getByRole("button", { name: "handler.js:6" }).click();
  await expect(editor(page).locator(".cm-lintRange-error")).toContainText(["missing"]);
  await expect(editor(page)).toBeFocused();
  expect(read(home, HANDLER)).toBe(CODE);

  await save(page);
  expect(read(home, HANDLER)).toBe(CODE.replace("};", "  event.context.commandSource.missing.length;\r\n};"));
  await button(page, "Undo").click();
  await expect(editor(page)).not.toContainText("missing");
  expect(read(home, HANDLER)).toBe(CODE);

  await editor(page).press("Tab");
  await expect(editor(page)).not.toBeFocused();
});

test("drafts outlast a switch of files, a change on disk and a new name, at 390 px", async ({
  page,
  open,
}) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await page.emulateMedia({ colorScheme: "dark" });
  const { home } = await open(EDIT, INSTALL);
  await typeAfter(page, "인사", " mine");
  await openFile(page, "HOOK.md");
  await typeAfter(page, "name: greet", "er\ndescription: Says hello");
  await expect(region(page, "Preview")).toContainText(/greeter.*Says hello/);

  await page.getByRole("tab", { name: "Runs" }).click();
  await button(page, "Keep editing").click();

  writeFiles(home, { [HANDLER]: CODE.replace("인사", "인사 theirs") });
  await expect(page.getByText("It clashes with your edit at its line 1")).toBeVisible();
  await expectAccessible(page);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  writeFiles(home, { [HANDLER]: CODE.replace('"hi"', '"hello"') });
  await button(page, "Merge it in").click();
  await openFile(page, "handler.js");
  await expect(editor(page)).toContainText(/mine.*hello/);

  await save(page);
  await expect(page).toHaveURL(/\/hooks\/greeter\?tab=edit/);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("greeter");
  expect(read(home, HANDLER)).toBe(CODE.replace("인사", "인사 mine").replace('"hi"', '"hello"'));
  expect(read(home, CONFIG)).toContain('"greeter"');

  await button(page, "Undo").click();
  await expect(page).toHaveURL(/\/hooks\/greet\?tab=edit/);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("greet");
});

test("the editor is fetched on demand, and a read-only console's takes no keys", async ({ page, open }) => {
  const scripts: Promise<string>[] = [];
  page.on("response", (response) => {
    if (response.url().endsWith(".js")) scripts.push(response.text());
  });
  const hasCodeMirror = async () =>
    (await Promise.all(scripts)).some((text) => text.includes("cm-announced"));

  await open("/hooks/greet", INSTALL, ["--offline", "--read-only"]);
  expect(await hasCodeMirror()).toBe(false);
  await page.getByRole("tab", { name: "Edit" }).click();
  await typeAfter(page, "push", "typed");
  expect(await hasCodeMirror()).toBe(true);
  await expect(editor(page)).not.toContainText("typed");
  await expect(button(page, "Run")).toBeDisabled();
  await expect(button(page, "Save")).toBeHidden();
});
