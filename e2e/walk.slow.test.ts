// Walks every page of each program, with no hooks and with 500, in both looks and by keyboard.
import { chromium, type Browser, type Page } from "@playwright/test";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { manyClaudeCodeHooks, manyOpenClawHooks } from "@/bench/many-hooks";
import { startConsole, type RunningConsole } from "./support/console";
import { createHome, removeHomes } from "./support/home";
import { axeViolations, hiddenFocus, overflows } from "./support/inspect";
import { layOut } from "./support/layout";
import { chromiumPath } from "./support/programs";

const LOOKS = [
  { colorScheme: "dark", width: 390, height: 844 },
  { colorScheme: "light", width: 1440, height: 800 },
] as const;
const TAB_STOPS = 25;

const SHARED = ["/hooks", "/new", "/timeline", "/events", "/changes", "/settings", "/hooks/gone", "/nowhere"];
const OPENCLAW = [...SHARED, "/hooks?settings=true", "/packs", "/plugins", "/skills", "/gateway"];
const CLAUDE_CODE = [...SHARED, "/new?from=scratch"];

const INSTALLS = [
  { name: "OpenClaw, empty", home: () => layOut({ config: {} }).home, pages: OPENCLAW, tabs: [] },
  {
    name: "OpenClaw, 500 hooks",
    home: () => manyOpenClawHooks(500).home,
    pages: [...OPENCLAW, "/events?event=command:new"],
    tabs: ["document", "settings", "handler", "edit", "test", "runs"],
  },
  {
    name: "Claude Code, empty",
    home: () => createHome({ ".claude/settings.json": "{}" }),
    pages: CLAUDE_CODE,
    tabs: [],
  },
  {
    name: "Claude Code, 500 hooks",
    home: () => manyClaudeCodeHooks(500).home,
    pages: [...CLAUDE_CODE, "/events?event=PreToolUse"],
    tabs: ["document", "handler", "edit", "test", "runs"],
  },
];

let browser: Browser;
let running: RunningConsole;
let page: Page;
let errors: string[] = [];

async function untilSettled() {
  await page.locator("nav", { hasText: "Timeline live" }).waitFor();
  await page
    .getByRole("status")
    .filter({ hasText: /^Loading/ })
    .first()
    .waitFor({ state: "hidden" });
}

async function visit(address: string) {
  await page.goto(running.url + address);
  await untilSettled();
}

/** Leaves the page light and wide. */
async function expectSound() {
  for (const { colorScheme, ...size } of LOOKS) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize(size);
    expect.soft([...(await overflows(page)), ...(await axeViolations(page))], colorScheme).toEqual([]);
  }
  expect.soft(errors).toEqual([]);
}

const focusedText = () => page.locator(":focus").textContent();

async function expectSoundPage() {
  await expectSound();
  await page.keyboard.press("Tab");
  expect(await focusedText()).toBe("Skip to content");
  await page.keyboard.press("Enter");
  await page.locator("main:focus").waitFor();
  expect(await hiddenFocus(page, TAB_STOPS)).toEqual([]);
}

async function pressButton(name: string | RegExp) {
  await page.getByRole("button", { name, exact: true }).press("Enter");
}

/** Opens a dialog by keyboard and closes it again, which must bring the focus back. */
async function expectSoundDialog(button: string | RegExp, text: string | RegExp) {
  await pressButton(button);
  await page.getByRole("dialog").getByText(text).first().waitFor();
  await expectSound();
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: button, exact: true }).and(page.locator(":focus")).waitFor();
}

describe.skipIf(!chromiumPath()).each(INSTALLS)("$name", ({ home, pages, tabs }) => {
  beforeAll(async () => {
    running = await startConsole({ args: ["--offline"], env: { HOME: home() } });
    browser = await chromium.launch({ executablePath: chromiumPath() ?? undefined });
    page = await (await browser.newContext({ reducedMotion: "reduce" })).newPage();
    page.setDefaultTimeout(90_000);
    page.on("pageerror", ({ message }) => errors.push(message));
    page.on("console", (message) => {
      // The browser logs the status of the 401 and 404 pages themselves.
      const isOwnStatus = /status of 40[14]/.test(message.text()) && message.location().url === page.url();
      if (message.type() === "error" && !isOwnStatus) errors.push(message.text());
    });
  });
  beforeEach(async () => {
    errors = [];
    await page.request.get(running.signInUrl, { maxRedirects: 0 });
  });
  afterAll(async () => {
    await browser.close();
    await running.stop();
    removeHomes();
  });

  test.each(pages)("%s", async (address) => {
    await visit(address);
    await expectSoundPage();
  });

  test("the palette and the switcher", async () => {
    await visit("/changes");
    await expectSoundDialog("Search", "New hook");
    await expectSoundDialog(/^(OpenClaw|Claude Code) ·/, /problem/);
  });

  test("the page for one who is not signed in", async () => {
    await page.context().clearCookies();
    expect((await page.goto(`${running.url}/hooks`))?.status()).toBe(401);
    expect(await page.getByRole("heading").allTextContents()).toEqual(["You are not signed in"]);
    await expectSound();
  });

  if (tabs.length === 0) return;

  test.each(tabs)("a hook's %s tab", async (tab) => {
    await visit("/hooks?q=archive-chats-0");
    const address = new URL(
      (await page.locator("article a").first().getAttribute("href")) ?? "",
      running.url,
    );
    await visit(`${address.pathname}?tab=${tab}`);
    await expectSoundPage();
  });

  test("the review of turning all of them off", async () => {
    await visit("/hooks");
    await pressButton("Select");
    await pressButton("Select all shown");
    await expectSoundDialog("Turn off", /4\d\d hooks will stop/);
  });
});
