import path from "node:path";
import { expect } from "@playwright/test";
import {
  button,
  card,
  expectAccessible,
  expectAccessibleEverywhere,
  test,
  untilLive,
} from "./support/browser";
import { hookFiles } from "./support/layout";
import { chromiumPath } from "./support/programs";
import { appendSpool, ran, recorded } from "./support/spool";

declare global {
  function reportNotification(title: string, body: string | undefined): void;
}

const HOOKS = ".openclaw/hooks";
const ON = { enabled: true };

const FILES = {
  ".openclaw/openclaw.json": JSON.stringify({
    logging: { file: "~/gateway.log" },
    hooks: { internal: { entries: { archive: ON, audit: ON, relay: ON, greet: { enabled: false } } } },
  }),
  ...hookFiles(`${HOOKS}/archive`, {}, 'import { save } from "./lib/store.js";\nexport default save;\n'),
  [`${HOOKS}/archive/lib/store.js`]:
    "export async function save() {\n  await fetch(process.env.ARCHIVE);\n}\n",
  ...hookFiles(`${HOOKS}/audit`, { events: ["command"] }),
  ...hookFiles(`${HOOKS}/greet`),
  ...hookFiles(`${HOOKS}/relay`, { events: ["message:sent"] }),
};

const threw = (hook: string, error: string, stack?: string) =>
  recorded({ runs: [ran(hook, { outcome: "error", durationMs: 900, error, stack })] });

test.skip(!chromiumPath(), "Chromium was not found.");

test("a card flashes and sums up its runs, and the Runs tab leads to the line that threw", async ({
  open,
  page,
}) => {
  const { home } = await open("/hooks", FILES);
  await page.evaluate(() =>
    addEventListener("animationstart", ({ target }) => {
      if (target instanceof Element) target.closest("article")?.setAttribute("data-flashed", "");
    }),
  );
  const flashed = page.locator("[data-flashed] h2");
  appendSpool(
    home,
    [10, 20, 30].map((durationMs) => recorded({ runs: [ran("archive", { durationMs })] })),
  );
  await expect(card(page, "archive")).toContainText(/Ran (just now|\d+ s ago) · p95 30 ms/);
  await expect(card(page, "archive").getByRole("img", { name: /^Last 3 runs: 0 failed/ })).toBeVisible();
  await expect(flashed).toHaveText(["archive"]);

  await page.emulateMedia({ reducedMotion: "reduce" });
  appendSpool(home, [recorded({ event: "command:reset", runs: [ran("audit")] })]);
  await expect(card(page, "audit")).toContainText("p95 4 ms");
  await expectAccessible(page);
  await expect(flashed).toHaveText(["archive"]);

  await card(page, "archive").getByRole("link", { name: "archive" }).click();
  await page.getByRole("tab", { name: "Runs" }).click();
  await expect(page.getByRole("tabpanel")).toContainText(
    "The recorder is not installed. With it, this tab shows",
  );
  const figures = page.getByRole("region", { name: "Figures" }).getByRole("definition");
  await expect(figures).toHaveText(["3", "0", "0%", "20 ms", "30 ms", "30 ms"]);

  const stack = `Error\n    at save (file://${path.join(home, HOOKS, "archive/lib/store.js")}:2:9)`;
  appendSpool(home, [
    { ...threw("archive", "<b>보관소</b> is full"), time: Date.now() - 2 * 3_600_000 },
    threw("archive", "No answer after 3001 ms", stack),
    threw("archive", "No answer after 3017 ms", stack),
  ]);
  const causes = page.getByRole("region", { name: "Errors by cause" }).getByRole("listitem");
  await expect(causes).toHaveText([/after 3017 ms.*2 times/, /<b>보관소<\/b> is full.*1 time · 2 h ago/]);
  await expect(figures).toHaveText(["6", "3", "50%", "30 ms", "900 ms", "900 ms"]);
  await button(page, "Hour").click();
  await expect(page).toHaveURL(/last=1h/);
  await expect(page.getByRole("region", { name: "Latest runs" }).getByRole("listitem")).toHaveText([
    /threw/,
    /threw/,
    /ran/,
    /ran/,
    /ran/,
  ]);
  await expect(causes.getByRole("link", { name: "Open in the timeline" })).toHaveAttribute(
    "href",
    /^\/timeline\?.*hook=archive.*id=\d+/,
  );
  await expectAccessibleEverywhere(page);

  await causes.getByRole("link", { name: "lib/store.js:2" }).click();
  const chosenLine = page.locator("[aria-current=location]");
  await expect(chosenLine).toContainText("await fetch(");
  await page.reload();
  await expect(chosenLine).toContainText("await fetch(");
  await expect(chosenLine).toBeInViewport();
  await button(page, "handler.js").click();
  await expect(page.getByRole("list", { name: "Source" })).toContainText("export default save");
});

test("one tab notifies when a hook starts failing, even while hidden, and none repeats it", async ({
  open,
  page,
  context,
}) => {
  const shown: string[] = [];
  await context.exposeFunction("reportNotification", (title: string, body: string) =>
    shown.push(`${title}: ${body}`),
  );
  await context.addInitScript(() => {
    window.Notification = class extends Notification {
      // Chromium's headless shell denies notifications whatever it is told.
      static permission: NotificationPermission = "granted";
      static requestPermission = async () => this.permission;

      constructor(title: string, options?: NotificationOptions) {
        super(title, options);
        reportNotification(title, options?.body);
      }
    };
  });
  const { home, url } = await open("/hooks", FILES);
  appendSpool(home, [threw("relay", "Failing from before")]);
  await button(page, "Notify me when a hook starts failing").click();
  await page.waitForFunction(() => localStorage.getItem("hookscope.failing") === "relay");

  const other = await context.newPage();
  await other.goto(`${url}/hooks`);
  await untilLive(other);
  // A headless browser's tabs are all visible.
  await page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  appendSpool(home, [threw("archive", "Disk full")]);
  await expect.poll(() => shown).toEqual(["archive is failing: Disk full"]);

  await page.close();
  appendSpool(home, [threw("archive", "Disk still full")]);
  await expect(card(other, "archive")).toContainText("2 of its last 2 runs threw");
  appendSpool(home, [threw("audit", "No such table")]);
  await expect
    .poll(() => shown)
    .toEqual(["archive is failing: Disk full", "audit is failing: No such table"]);
});

test("the event map shows listeners in order, and where an event never comes", async ({ open, page }) => {
  const { home } = await open("/events", FILES);
  const row = (name: string) => page.getByRole("listitem", { name, exact: true });
  const counts = (name: string) => row(name).getByRole("list", { name: "Times seen" }).getByRole("listitem");
  const on = (event: string, channelId: string) => recorded({ event, context: { channelId } });
  await expect(page.getByRole("heading", { level: 3 })).toHaveCount(15);
  await expect(row("message:sent")).toContainText("Needs the recorder");
  await expect(row("command:new").getByRole("listitem")).toHaveText(["audit", "archive", /1 not running/]);

  appendSpool(home, [
    on("message:received", "telegram"),
    on("message:received", "webchat"),
    on("message:received", "webchat"),
    on("message:sent", "telegram"),
    on("command:new", "telegram"),
    on("session:auto-reset", "telegram"),
  ]);
  await expect(counts("message:received")).toHaveText(["Telegram 1", "Web chat 2"]);
  await expect(counts("message:sent")).toHaveText(["Telegram 1", "Web chat never"]);
  await expect(row("command:new")).toContainText("Never seen from Web chat");
  await expect(row("session:auto-reset")).toContainText("audit and archive run only when someone asks");

  await button(page, "command:new").press("Enter");
  await expect(page).toHaveURL(/event=command(:|%3A)new/);
  await page.reload();
  await expect(row("command:new")).toContainText("Replies can be delivered");
  await expect(row("command:new")).toContainText(/greet\s*Off\s*Disabled in/);
  await expect(row("command:new").getByRole("term").first()).toHaveText("commandSource");
  await expect(row("command:new")).toBeInViewport();
  await page.emulateMedia({ reducedMotion: "reduce" });
  await expectAccessibleEverywhere(page);

  await counts("message:received").getByRole("link", { name: "Web chat 2" }).click();
  await expect(page).toHaveURL(/\/timeline\?event=message(:|%3A)received&channel=webchat/);
});
