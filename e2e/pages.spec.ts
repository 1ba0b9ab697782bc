import { appendFileSync } from "node:fs";
import path from "node:path";
import { expect, type Page } from "@playwright/test";
import { LOOKS, button, card, expectAccessible, read, test, untilLive } from "./support/browser";
import { startConsole } from "./support/console";
import { writeFiles, type Files } from "./support/home";
import { chromiumPath } from "./support/programs";

const CONFIG = ".openclaw/openclaw.json";
const COMMANDS_LOG = ".openclaw/logs/commands.log";

function hook(
  folder: string,
  {
    name = folder,
    description = "A hook",
    event = "command:new",
    body = "",
    handler = "export default () => {};\n",
  } = {},
): Files {
  const metadata = JSON.stringify({ openclaw: { events: [event] } });
  return {
    [`.openclaw/hooks/${folder}/HOOK.md`]: `---\nname: "${name}"\ndescription: ${description}\nmetadata: ${metadata}\n---\n${body}`,
    [`.openclaw/hooks/${folder}/handler.ts`]: handler,
  };
}

function config(entries: Record<string, boolean>, { enabled = true } = {}): Files {
  const internal = {
    enabled,
    entries: Object.fromEntries(Object.entries(entries).map(([name, enabled]) => [name, { enabled }])),
  };
  // The default log is in /tmp, where any other gateway on the machine writes too.
  const logging = { file: "~/gateway.log" };
  return { [CONFIG]: `// Kept as written.\n${JSON.stringify({ hooks: { internal }, logging }, null, 2)}\n` };
}

/** Lines of commands.log, a minute apart, each from the peer with its number. */
function commands(from: number, to: number): string {
  return Array.from({ length: to - from + 1 }, (_, index) => {
    const timestamp = new Date(Date.UTC(2026, 0, 5, 0, from + index)).toISOString();
    const sessionKey = `agent:main:telegram:direct:${from + index}`;
    return `${JSON.stringify({ timestamp, action: "new", sessionKey, source: "telegram" })}\n`;
  }).join("");
}

const BROKEN_HANDLER = `${"// A line.\n".repeat(79)}const broken = ;\nexport default () => {};\n`;

const INSTALL = {
  ...config({ memo: true, notify: false, broken: true }),
  ...hook("memo", { description: "대화를 메모로 저장" }),
  ...hook("notify", { description: "发送通知", event: "message:sent" }),
  ...hook("broken", { handler: BROKEN_HANDLER }),
};

test.skip(!chromiumPath(), "Chromium was not found.");
// A zone that the server is unlikely to share, so that a time rendered there would not match.
test.use({ timezoneId: "Asia/Kathmandu" });

const cardNames = (page: Page) => page.getByRole("article").getByRole("heading");
const row = (page: Page, peer: number) => page.getByRole("row", { name: new RegExp(`Telegram DM ${peer} `) });

test.describe("the list of hooks", () => {
  test("keeps its search and filter in the address", async ({ page, open }) => {
    await open("/", INSTALL);
    await expect(cardNames(page)).toHaveText(["broken", "memo", "notify"]);
    await expect(
      page.getByText("3 hooks: 1 will load. 1 hook and 1 problem with the install need attention."),
    ).toBeVisible();

    await page.keyboard.press("/");
    await page.keyboard.insertText("메모");
    await expect(cardNames(page)).toHaveText(["memo"]);
    await page.getByRole("searchbox").fill("通知");
    await button(page, "Off 1").click();
    await expect(page).toHaveURL(/q=%E9%80%9A%E7%9F%A5&filter=off/);

    await page.reload();
    await untilLive(page);
    await expect(cardNames(page)).toHaveText(["notify"]);
    await button(page, "On 0").click();
    await button(page, "Show all hooks").click();
    await expect(cardNames(page)).toHaveCount(3);
  });

  test("keeps the chosen agent in the address, and in its links", async ({ page, open }) => {
    await open("/hooks", {}, ["--demo"]);
    await page.getByRole("combobox", { name: "Agent" }).selectOption("ops");
    await expect(page).toHaveURL(/agent=ops/);
    await page.getByRole("link", { name: "page-oncall" }).click();
    await expect(page).toHaveURL(/\/hooks\/page-oncall\?agent=ops$/);
    await expect(page.getByRole("heading", { level: 1 })).toHaveText("page-oncall");

    await page.goto(new URL("/hooks?agent=nobody", page.url()).href);
    await page.getByRole("link", { name: "Show the default agent" }).click();
    await expect(page.getByRole("combobox", { name: "Agent" })).toHaveValue("main");
  });

  test("follows the files on disk, through a broken config", async ({ page, open }) => {
    const { home } = await open("/hooks", INSTALL);
    writeFiles(home, hook("added"));
    await expect(card(page, "added")).toBeVisible();

    writeFiles(home, { [CONFIG]: "{\n  hooks: {\n    internal: ?\n  }\n}\n" });
    const alert = page.getByRole("alert").filter({ hasText: "The config cannot be used" });
    await expect(alert).toContainText("~/.openclaw/openclaw.json:3");
    await expect(card(page, "memo")).toBeVisible();

    writeFiles(home, config({ notify: true }));
    await expect(alert).toBeHidden();
    await expect(page.getByRole("switch", { name: "notify" })).toBeChecked();
  });

  test("says when the console is gone or has signed it out, and recovers", async ({ page, open }) => {
    const { home, url, stop } = await open("/hooks", INSTALL);
    await stop();
    await expect(page.getByText("Hookscope is not answering")).toBeVisible();

    writeFiles(home, hook("added"));
    const again = await startConsole({
      args: ["--offline"],
      env: { HOME: home },
      port: Number(new URL(url).port),
    });
    try {
      await expect(page.getByText("You are signed out")).toBeVisible();
      await page.request.get(again.signInUrl);
      await expect(card(page, "added")).toBeVisible();
      await expect(page.getByText("You are signed out")).toBeHidden();
    } finally {
      await again.stop();
    }
  });
});

test.describe("the switch", () => {
  test("saves in one click, and the card keeps its place", async ({ page, open }) => {
    const { home } = await open("/hooks?filter=on", INSTALL);
    await page.getByRole("switch", { name: "broken" }).click();
    await expect(card(page, "broken").getByText("Saved", { exact: true })).toBeVisible();
    await expect(button(page, "On 1")).toBeVisible();
    await expect(cardNames(page)).toHaveText(["broken", "memo"]);
    expect(read(home, CONFIG)).toBe(config({ memo: true, notify: false, broken: false })[CONFIG]);
  });

  test("warns when a broken hook will block the change", async ({ page, open }) => {
    await open("/hooks", INSTALL);
    await page.getByRole("switch", { name: "notify" }).click();
    await expect(page.getByRole("region", { name: /Notifications/ })).toContainText("broken");
  });

  test("asks before it starts other hooks", async ({ page, open }) => {
    const before = config({ memo: true, notify: false }, { enabled: false });
    const { home } = await open("/hooks", { ...hook("memo"), ...hook("notify"), ...before });
    const notify = page.getByRole("switch", { name: "notify" });

    await notify.click();
    await expect(page.getByRole("dialog")).toContainText(/2 hooks will start\s*memo\s*notify/);
    await expectAccessible(page);
    await button(page, "Cancel").click();
    await expect(notify).not.toBeChecked();
    await expect(notify).toBeFocused();
    expect(read(home, CONFIG)).toBe(before[CONFIG]);

    await page.keyboard.press("Space");
    await button(page, "Save").click();
    await expect(card(page, "notify").getByText("Saved", { exact: true })).toBeVisible();
    expect(read(home, CONFIG)).toBe(config({ memo: true, notify: true })[CONFIG]);
  });

  test("goes back, with the reason, when the hook cannot be imported", async ({ page, open }) => {
    const before = config({ memo: true, broken: false });
    const { home } = await open("/hooks", { ...INSTALL, ...before });
    await page.getByRole("switch", { name: "broken" }).click();
    await expect(card(page, "broken").getByRole("status")).toContainText(/Not changed.*handler\.ts/);
    await expect(page.getByRole("switch", { name: "broken" })).not.toBeChecked();
    expect(read(home, CONFIG)).toBe(before[CONFIG]);
  });

  test("is locked on a read-only console, and says why", async ({ page, open }) => {
    await open("/hooks", INSTALL, ["--offline", "--read-only"]);
    await expect(page.getByRole("switch", { name: "memo" })).toBeDisabled();
    await expect(page.getByRole("switch", { name: "memo" })).toHaveAccessibleDescription(/read-only/);
  });
});

test.describe("a hook's page", () => {
  test("shows a problem on its line", async ({ page, open }) => {
    await open("/hooks", INSTALL);
    await page.getByRole("link", { name: "Open line 80" }).click();
    const line = page.getByRole("list", { name: "Source" }).getByRole("listitem").nth(79);
    await expect(line).toContainText("const broken = ;");
    await expect(line.getByRole("img", { name: "Error" })).toBeInViewport();

    await page.getByRole("tab", { name: "HOOK.md" }).click();
    await button(page, "Raw").click();
    await expect(page).toHaveURL(/\/hooks\/broken\?view=raw$/);
    await expect(page.getByRole("list", { name: "Source" })).toContainText('name: "broken"');
  });

  test("opens for a name with any characters", async ({ page, open }) => {
    const name = "메모 100% a/b?c#d";
    await open("/hooks", { ...INSTALL, ...hook("odd", { name, body: "Odd but fine." }) });
    await page.getByRole("link", { name }).click();
    await expect(page.getByText("Odd but fine.")).toBeVisible();
    await page.reload();
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(name);
    await expect(page).toHaveTitle(`${name} · Hookscope`);
  });

  test("keeps Markdown inert", async ({ page, open }) => {
    const body = [
      "![A chart](/chart.png)",
      '<img src="/raw.png"><script>document.title = "ran"</script>',
      "[Script](javascript:void(0)) [Relative](/timeline) [Docs](https://example.com/docs)",
    ].join("\n\n");
    await open("/hooks/memo", { ...INSTALL, ...hook("memo", { body }) });
    const panel = page.getByRole("tabpanel");
    await expect(panel).toContainText("A chart /chart.png");
    await expect(panel).toContainText("<script>");
    await expect(panel.locator("img, script")).toHaveCount(0);
    await expect(panel.getByRole("link")).toHaveText(["Docs"]);
    await expect(panel.getByRole("link")).toHaveAttribute("rel", "noreferrer");
  });
});

test.describe("the timeline", () => {
  const history = { ...INSTALL, [COMMANDS_LOG]: commands(1, 450) };
  const append = (home: string, peer: number) =>
    appendFileSync(path.join(home, COMMANDS_LOG), commands(peer, peer));

  test("is live, and holds still while scrolled, selected or paused", async ({ page, open }) => {
    const { home } = await open("/timeline", history);
    append(home, 451);
    await expect(row(page, 451)).toContainText("13:16:00.000");

    await page.getByRole("grid").evaluate((list) => list.scrollTo({ top: 1000 }));
    await expect(row(page, 420)).toBeInViewport();
    const place = await row(page, 420).boundingBox();
    append(home, 452);
    await expect(button(page, "1 new")).toBeVisible();
    expect(await row(page, 420).boundingBox()).toEqual(place);
    await button(page, "1 new").click();
    await expect(row(page, 452)).toBeInViewport();

    await row(page, 452).click();
    append(home, 453);
    await expect(button(page, "1 new")).toBeVisible();
    await expect(row(page, 453)).toBeHidden();
    await page.keyboard.press("Escape");
    await expect(row(page, 453)).toBeVisible();

    await button(page, "Pause").click();
    append(home, 454);
    await expect(button(page, "1 new")).toBeVisible();
    await button(page, "Resume").click();
    await expect(row(page, 454)).toBeVisible();
  });

  test("moves by keyboard, links to a row and reads older pages", async ({ page, open }) => {
    await open("/timeline", history);
    await row(page, 450).click();
    await expect(page).toHaveURL(/id=450/);
    await page.keyboard.press("ArrowDown");
    await expect(page).toHaveURL(/id=449/);
    await page.reload();
    const details = page.getByRole("region", { name: "Event details" });
    await expect(details).toContainText("agent:main:telegram:direct:449");
    await expect(details).toContainText("Seen by commands.log");

    await expect(async () => {
      await page.getByRole("grid").press("End");
      await expect(row(page, 1)).toBeInViewport({ timeout: 500 });
    }).toPass();
    expect(await page.getByRole("row").count()).toBeLessThan(60);
  });

  test("catches up after being hidden, and after a flood", async ({ page, open }) => {
    const { home } = await open("/timeline", history);
    const setHidden = (value: boolean) =>
      page.evaluate((value) => {
        Object.defineProperty(document, "hidden", { value, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
      }, value);

    const dropped = page.waitForEvent("requestfailed", (request) => request.url().includes("/live"));
    await setHidden(true);
    await dropped;
    append(home, 451);
    await setHidden(false);
    await expect(row(page, 451)).toBeVisible();

    await button(page, "Pause").click();
    appendFileSync(path.join(home, COMMANDS_LOG), commands(452, 3500));
    await expect(button(page, "3,049 new")).toBeVisible();
    await expect(row(page, 451)).toBeVisible();
    await button(page, "Resume").click();
    await expect(row(page, 3500)).toBeVisible();
  });

  test("keeps a search live", async ({ page, open }) => {
    const { home } = await open("/timeline", history);
    await page.getByRole("searchbox").fill("direct:777");
    await expect(page.getByText("No event matches")).toBeVisible();
    append(home, 776);
    append(home, 777);
    await expect(row(page, 777)).toBeVisible();
    await expect(row(page, 776)).toBeHidden();
  });

  test("offers command-logger's switch when it is off", async ({ page, open }) => {
    await open("/timeline", { ...hook("command-logger"), ...config({ "command-logger": false }) });
    await expect(page.getByText("command-logger is off")).toBeVisible();
    await page.getByRole("switch", { name: "command-logger" }).click();
    await expect(page.getByText("command-logger is on")).toBeVisible();
    await expect(page.getByText("Saved", { exact: true })).toBeVisible();
  });
});

for (const [look, options] of LOOKS) {
  test.describe(look, () => {
    test.use({ ...options, contextOptions: { reducedMotion: "reduce" } });

    test("every page of the demo passes axe and fits the screen", async ({ page, open }) => {
      const { url } = await open("/hooks", {}, ["--demo"]);
      await expect(page.getByText("sample data").first()).toBeVisible();
      const handler = await page
        .getByRole("link", { name: /^Open line/ })
        .first()
        .getAttribute("href");

      for (const address of [
        "/hooks",
        "/hooks/session-memory",
        handler,
        "/hooks/none",
        "/skills?source=bundled",
        "/skills?skill=linear",
        "/timeline",
        "/timeline?id=1",
        "/gateway",
        "/plugins",
        "/none",
      ]) {
        await page.goto(url + address);
        await untilLive(page);
        await expectAccessible(page);
        expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth), address).toBe(0);
      }
    });
  });
}
