import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, type Page } from "@playwright/test";
import { button, expectAccessible, test, untilLive } from "./support/browser";
import { hookFiles } from "./support/layout";
import { chromiumPath } from "./support/programs";
import { appendSpool, ran, recorded, SPOOL, spoolLines } from "./support/spool";

const MINUTE = 60_000;
const HOOKS = ".openclaw/hooks";
const entries = { greet: { enabled: true }, archive: { enabled: true }, sleeper: { enabled: false } };

const INSTALL = {
  ".openclaw/openclaw.json": JSON.stringify({
    hooks: { internal: { enabled: true, entries } },
    logging: { file: "~/gateway.log" },
  }),
  ...hookFiles(`${HOOKS}/greet`),
  ...hookFiles(`${HOOKS}/sleeper`),
  ...hookFiles(`${HOOKS}/archive`, {}, 'import { save } from "./db.js";\nexport default () => save();\n'),
  [`${HOOKS}/archive/db.js`]:
    '// The database.\nexport function save() {\n  throw new Error("out of ink");\n}\n',
};

test.skip(!chromiumPath(), "Chromium was not found.");
test.use({ timezoneId: "Asia/Kathmandu", permissions: ["clipboard-read", "clipboard-write"] });

const from = (peer: number, fields: Parameters<typeof recorded>[0] = {}) =>
  recorded({ sessionKey: `agent:main:telegram:direct:${peer}`, ...fields });
const row = (page: Page, peer: number) => page.getByRole("row", { name: new RegExp(`DM ${peer} `) });
const details = (page: Page) => page.getByRole("region", { name: "Event details" });

async function expectPeers(page: Page, peers: number[]) {
  const rows = page.getByRole("row").filter({ has: page.getByRole("time") });
  await expect(rows).toHaveText(peers.map((peer) => new RegExp(`DM ${peer}(?!\\d{2})`)));
}

test("an open event follows its handlers, and tells what each did", async ({ page, open }) => {
  const { home, url } = await open("/timeline", INSTALL);
  await expect(page.getByText("The recorder is not installed")).toBeVisible();
  await expect(page.getByText("Nothing has happened yet")).toBeVisible();

  const greet = ran("greet", { durationMs: 40, messages: ["<b>어서 오세요</b>"] });
  const started = from(1, {
    context: { commandSource: "webchat", sessionEntry: { totalTokens: 12 } },
    omitted: { cfg: { why: "never" }, "sessionEntry.label": { why: "text", length: 7 } },
    runs: [greet, ran("archive", { outcome: "running", startMs: 40 })],
  });
  const files = { added: ["/w/TEAM.md"], removed: ["/w/SOUL.md"], malformed: ["A record has no path"] };
  appendSpool(home, [
    { type: "dropped", time: started.time - 2, count: 7, reason: "the disk is full" },
    from(2, { time: started.time - 1, event: "agent:bootstrap", runs: [ran(null, { files })] }),
    started,
  ]);
  await expect(page.getByRole("row", { name: /lost 7 events: the disk is full/ })).toBeVisible();
  await expect(row(page, 1)).toContainText("archive still running");
  await row(page, 1).click();
  const runs = details(page).getByRole("list", { name: "Runs" }).getByRole("listitem");
  await expect(runs).toHaveText([/greet40 ms ran/, /archive.*still running/]);

  const script = (name: string) => pathToFileURL(`${home}/${HOOKS}/archive/${name}`).href;
  const stack = `Error: out of ink\n    at save (${script("db.js")}:3:9)\n    at default (${script("handler.js")}?t=1:2:22)\n    at run (node:internal/x:1:1)`;
  const threw = ran("archive", {
    outcome: "error",
    startMs: 40,
    durationMs: 120,
    error: "out of ink",
    stack,
  });
  appendSpool(home, [{ ...started, version: 2, runs: [greet, threw] }]);
  await expect(row(page, 1)).toContainText(/archive threw\s+· 160 ms/);
  await expect(runs.last()).toContainText("120 ms threw");
  const [first, second] = await runs
    .locator("[title^=Started] > :last-child")
    .evaluateAll((bars) => bars.map((bar) => bar.getBoundingClientRect().toJSON()));
  expect(second.left).toBeCloseTo(first.right, 0);
  expect(second.width / first.width).toBeCloseTo(3, 1);

  await expect(details(page)).toContainText(/Not delivered.*<b>어서 오세요<\/b>.*Web chat does not show/);
  await expect(details(page)).toContainText(/Listening, but did not run.*sleeper.*Off/);
  await expect(details(page)).toContainText(/commandSource "webchat".*cfg\s+never recorded/);
  await details(page).getByText("sessionEntry").click();
  await expect(details(page).getByText("not recorded, 7 characters")).toBeVisible();
  await expect(details(page).getByRole("link", { name: /Privacy/ })).toHaveAttribute("href", "/settings");
  await expect(page.getByRole("link", { name: "archive/handler.js:2" })).toHaveAttribute("href", /line=2/);
  await expectAccessible(page);

  await button(page, "Copy link").click();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  expect(link).toMatch(`${url}/timeline?id=`);
  await page.getByRole("link", { name: "archive/db.js:3" }).click();
  await expect(page.locator("[aria-current=location]")).toContainText('throw new Error("out of ink")');

  await page.setViewportSize({ width: 390, height: 844 });
  await page.emulateMedia({ colorScheme: "dark", reducedMotion: "reduce" });
  await page.goto(`${link}&event=agent`);
  await expect(page.getByRole("dialog", { name: "command:new" })).toContainText("out of ink");
  await page.keyboard.press("Escape");
  await expect(row(page, 2)).toContainText("malformed file");
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBe(0);
  await row(page, 2).click();
  await expect(page.getByRole("dialog")).toContainText(
    /Unknown hook.*Added \/w\/TEAM.md.*Removed \/w\/SOUL.md.*Malformed A record has no path/,
  );
  await expectAccessible(page);
});

test("a typed hook's row names the plugin that blocked or changed a tool call", async ({ page, open }) => {
  const call = (peer: number, fields: Parameters<typeof ran>[1]) =>
    from(peer, {
      type: "typed",
      event: "before_tool_call",
      context: { toolName: "exec" },
      runs: [ran("greet", { plugin: "greet", ...fields })],
    });
  const calls = [call(1, { outcome: "blocked", reason: "Ask first." }), call(2, { changed: ["params.cwd"] })];
  await open("/timeline?kind=typed", { ...INSTALL, [SPOOL]: spoolLines([...calls, from(3)]) });
  await expectPeers(page, [2, 1]);
  await expect(row(page, 2)).toContainText("greet changed params");

  await untilLive(page);
  await row(page, 1).click();
  await expect(details(page)).toContainText("greet blocked this call of execAsk first.");
  // A folder hook has the same name.
  await expect(details(page).getByRole("link", { name: "greet" })).toHaveAttribute(
    "href",
    /^\/plugins\?q=greet/,
  );
  await expect(button(page, "Replay")).toBeHidden();
});

test("events are found by words, filters and time, and exported", async ({ page, open }) => {
  const ago = (minutes: number) => Date.now() - minutes * MINUTE;
  const failed = ran("archive", { outcome: "error", error: "发送失败" });
  const history = [
    from(1, { time: ago(600), runs: [ran("greet", { messages: ["안녕하세요"] })] }),
    from(2, { time: ago(300), event: "command:reset", runs: [ran("greet"), failed] }),
    from(3, { time: ago(30), event: "message:sent", sessionKey: "agent:ops:discord:direct:3" }),
    from(4, { time: ago(1), runs: [ran("archive")] }),
  ];
  const { home } = await open("/timeline", { ...INSTALL, [SPOOL]: spoolLines(history) });
  await expectPeers(page, [4, 3, 2, 1]);

  await test.step("with an IME", async () => {
    const ime = await page.context().newCDPSession(page);
    const compose = (text: string) =>
      ime.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
    await page.keyboard.press("/");
    for (const text of ["ㅇ", "아", "안"]) await compose(text);
    await expectPeers(page, [1]);
    await ime.send("Input.insertText", { text: "안" });
    await page.getByRole("searchbox").clear();
    await expectPeers(page, [4, 3, 2, 1]);

    await compose("shi bai");
    // A later change of the address would carry the pinyin along, had it been taken for a search.
    await button(page, "Errors only").dispatchEvent("click");
    await expect(page).toHaveURL(/\/timeline\?errors=true$/);
    await button(page, "Errors only").dispatchEvent("click");
    await ime.send("Input.insertText", { text: "失败" });
    await expect(page).toHaveURL(({ search }) => decodeURIComponent(search) === "?q=失败");
    await expectPeers(page, [2]);
    await page.getByRole("searchbox").clear();
  });

  async function tick(menu: string, name: string) {
    await button(page, menu).click();
    await page.getByRole("checkbox", { name, exact: true }).check();
    await page.keyboard.press("Escape");
    await expect(button(page, menu)).toBeFocused();
  }

  await test.step("by filters, which stay live and survive a reload", async () => {
    await tick("Event", "command (all)");
    await expectPeers(page, [4, 2, 1]);
    await tick("Hook", "archive");
    await tick("Outcome", "Threw");
    await expectPeers(page, [2]);
    appendSpool(home, [from(5, { runs: [ran("archive")] }), from(6, { runs: [failed] })]);
    await expectPeers(page, [6, 2]);
    await expect(page).toHaveURL(/event=command&hook=archive&outcome=error/);
    await page.reload();
    await untilLive(page);
    await expectPeers(page, [6, 2]);
  });

  await test.step("into files", async () => {
    async function exported(format: RegExp) {
      await button(page, "Export").click();
      const download = page.waitForEvent("download");
      await page.getByRole("link", { name: format }).click();
      return readFileSync(await (await download).path(), "utf8").match(/direct:\d/g);
    }
    expect((await exported(/JSONL/))?.sort()).toEqual(["direct:2", "direct:6"]);
    await button(page, "Any time").click();
    await expectAccessible(page);
    await button(page, "Last hour").click();
    await expectPeers(page, [6]);
    expect(await exported(/CSV/)).toEqual(["direct:6"]);
  });

  await button(page, "Clear all").click();
  for (const [menu, value] of [
    ["Agent", "ops"],
    ["Channel", "Discord"],
    ["Session", "agent:ops:discord:direct:3"],
  ]) {
    await tick(menu, value);
    await expectPeers(page, [3]);
    await button(page, `Remove ${menu} ${value}`).click();
    await expectPeers(page, [6, 5, 4, 3, 2, 1]);
  }

  await test.step("by brushing, with a mouse and with keys", async () => {
    const histogram = page.getByRole("slider", { name: "Events over time" });
    await expect(histogram).toHaveAttribute("aria-valuetext", /to now: 6 events, 2 failed/);
    const { width } = (await histogram.boundingBox())!;
    await histogram.dragTo(histogram, {
      sourcePosition: { x: 0.7 * width, y: 20 },
      targetPosition: { x: 0.3 * width, y: 20 },
    });
    await expectPeers(page, [2]);
    await expect(page).toHaveURL(/from=.*&to=/);
    await page.goBack();
    await expect(histogram).toHaveAttribute("aria-valuetext", /6 events/);

    for (const key of ["End", "Shift+PageDown"]) await histogram.press(key);
    await expect(histogram).toHaveAttribute("aria-valuetext", /to now: 4 events, 1 failed/);
    await histogram.press("Enter");
    await expectPeers(page, [6, 5, 4, 3]);
  });
});

test("the keyboard moves through the list, which holds still in a flood", async ({ page, open }) => {
  const start = Date.now() - 10 * MINUTE;
  const burst = (first: number, last: number) =>
    Array.from({ length: last - first + 1 }, (_, index) =>
      from(first + index, { time: start + first + index, runs: [ran("greet")] }),
    );
  const { home } = await open("/timeline", { ...INSTALL, [SPOOL]: spoolLines(burst(1, 3)) });
  await expect(row(page, 3)).toBeVisible();

  for (const key of ["j", "j", "ArrowDown", "k"]) await page.keyboard.press(key);
  await expect(row(page, 2)).toHaveAttribute("aria-selected", "true");
  await expect(details(page)).toBeHidden();
  await page.keyboard.press("Enter");
  await expect(details(page)).toContainText("direct:2");
  await expect(page).toHaveURL(/id=/);
  const opened = page.url();
  await page.keyboard.press("j");
  await expect(details(page)).toContainText("direct:1");
  // The address follows the selection a moment later.
  await expect(page).not.toHaveURL(opened);
  const link = page.url();

  const place = await row(page, 1).boundingBox();
  appendSpool(home, burst(4, 3003));
  await expect(button(page, "3,000 new")).toBeVisible();
  expect(await row(page, 1).boundingBox()).toEqual(place);
  await page.keyboard.press("Escape");
  await expect(details(page)).toBeHidden();
  await expect(row(page, 1)).toHaveAttribute("aria-selected", "true");
  await page.keyboard.press("Escape");
  await expect(row(page, 3003)).toBeInViewport();
  expect(await page.getByRole("row").count()).toBeLessThan(60);

  await page.goto(link);
  await expect(details(page)).toContainText("agent:main:telegram:direct:1");
  await expect(row(page, 3003)).toBeVisible();
});

test("a scrolled list names its day, and a filter is chosen by keyboard", async ({ page, open }) => {
  const start = Date.now() - 3 * 24 * 60 * MINUTE;
  const history = Array.from({ length: 60 }, (_, index) => from(100 + index, { time: start + index }));
  await open("/timeline", { ...INSTALL, [SPOOL]: spoolLines(history) });
  const day = await page.getByRole("rowheader").last().innerText();
  const pinned = page.getByRole("grid").getByText(day);

  await page.keyboard.press("End");
  await expect(row(page, 100)).toBeInViewport();
  await expect(pinned).toBeInViewport();
  for (let press = 0; press < 20; press++) await page.keyboard.press("k");
  await expect(row(page, 120)).toHaveAttribute("aria-selected", "true");
  const heading = (await pinned.boundingBox())!;
  await expect
    .poll(async () => (await row(page, 120).boundingBox())?.y)
    .toBeGreaterThanOrEqual(heading.y + heading.height - 1);
  await expectAccessible(page);

  await button(page, "Session").press("Enter");
  await page.getByRole("textbox", { name: "Find sessions" }).fill("direct:11");
  await page.keyboard.press("Enter");
  await expectPeers(page, [119]);
  for (const key of ["ArrowDown", "ArrowDown", "ArrowDown", "ArrowUp", "Enter"])
    await page.keyboard.press(key);
  await expectPeers(page, [119, 118]);
});
