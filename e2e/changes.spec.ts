import path from "node:path";
import { expect, type Page } from "@playwright/test";
import JSON5 from "json5";
import { LOOKS, button, card, expectAccessible, read, test, untilLive } from "./support/browser";
import { runCli } from "./support/cli";
import { createHome, writeFiles, type Files } from "./support/home";
import { chromiumPath } from "./support/programs";

const CONFIG = ".openclaw/openclaw.json";
const SECRET = "planted-9f3b7c1e5a";

const ORIGINAL = `// Kept as written.
{
  logging: { file: "~/gateway.log" },
  hooks: {
    internal: {
      entries: {
        memo: { enabled: true, env: { MEMO_KEY: "${SECRET}" }, lines: 10 }, // 메모
        notify: { enabled: false },
        relay: { enabled: false },
        tally: { enabled: false },
      },
    },
  },
}
`;

function hook(
  name: string,
  { root = ".openclaw/hooks", description = "A hook", event = "command:new" } = {},
): Files {
  const metadata = JSON.stringify({ openclaw: { events: [event] } });
  return {
    [`${root}/${name}/HOOK.md`]: `---\nname: ${name}\ndescription: ${description}\nmetadata: ${metadata}\n---\n`,
    [`${root}/${name}/handler.ts`]: "export default () => {};\n",
  };
}

const INSTALL = {
  [CONFIG]: ORIGINAL,
  ...hook("memo", { description: "대화를 메모로 저장" }),
  ...hook("notify", { description: "发送通知", event: "message:sent" }),
  ...hook("relay"),
  ...hook("tally"),
};

const WITH_ORPHAN = ORIGINAL.replace("        tally:", "        vanished: { enabled: true },\n$&");
const turnedOn = (...names: string[]) =>
  names.reduce(
    (text, name) => text.replace(`${name}: { enabled: false`, `${name}: { enabled: true`),
    ORIGINAL,
  );

const change = (page: Page, id: number) => card(page, `Change ${id}`);
const dialog = (page: Page) => page.getByRole("dialog");
const review = (page: Page) => page.getByRole("region", { name: "Review change" });
const goTo = (page: Page, name: string) =>
  page.getByRole("navigation", { name: "Pages" }).getByRole("link", { name }).click();
const stored = (home: string) => JSON5.parse(read(home, CONFIG)).hooks.internal;
const expectConfig = (home: string, text: string) => expect.poll(() => read(home, CONFIG)).toBe(text);

async function cli({ home, dataDir }: { home: string; dataDir: string }, ...args: string[]) {
  const env = { PATH: path.dirname(process.execPath), HOME: home, HOOKSCOPE_HOME: dataDir };
  const { code, stderr } = await runCli([...args, "--yes", "--offline"], { env });
  expect(code, stderr).toBe(0);
}

async function saveDialog(page: Page) {
  await dialog(page).getByRole("button", { name: "Save" }).click();
  await expect(dialog(page)).toBeHidden();
}

async function expectSound(page: Page) {
  await expectAccessible(page);
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBe(0);
}

test.skip(!chromiumPath(), "Chromium was not found.");
// A zone that the server is unlikely to share, so that a time rendered there would not match.
test.use({ timezoneId: "Asia/Kathmandu", contextOptions: { reducedMotion: "reduce" } });

test.describe("the history", () => {
  test("shows changes from every source as they happen, and no secret", async ({ page, context, open }) => {
    const running = await open("/changes", INSTALL);
    const { home, url } = running;
    await expect(page.getByText("Nothing has been changed yet")).toBeVisible();
    await expectSound(page);

    const otherTab = await context.newPage();
    await otherTab.goto(`${url}/hooks`);
    await untilLive(otherTab);
    await otherTab.getByRole("switch", { name: "notify" }).click();
    await expect(change(page, 1)).toContainText("From this console");
    await expect(change(page, 1).getByRole("figure")).toContainText("notify: { enabled: true }");
    await expect(change(page, 1).getByRole("figure")).toContainText("MEMO_KEY");
    await otherTab.close();

    await cli(running, "enable", "relay");
    await expect(change(page, 2)).toContainText("From the command line");
    await expect(change(page, 2).getByRole("figure")).toContainText("relay: { enabled: true }");
    await expect(change(page, 1).getByRole("figure")).toBeHidden();
    expect(read(home, CONFIG)).toBe(turnedOn("notify", "relay"));

    writeFiles(home, { [CONFIG]: read(home, CONFIG).replace(SECRET, `${SECRET}-next`).replace("10", "25") });
    await expect(change(page, 3)).toContainText("From outside Hookscope");
    await expect(change(page, 3).getByRole("figure")).toContainText("lines: 25");
    await expectSound(page);
    // The page as served holds every diff, open or not.
    const served = await (await page.request.get(`${url}/changes`)).text();
    expect(served).toContain("MEMO_KEY");
    expect(served + (await page.content())).not.toContain(SECRET);

    await change(page, 1).getByRole("button", { expanded: false }).click();
    await expect(page).toHaveURL(/change=1$/);
    await page.reload();
    await expect(page.getByRole("figure")).toContainText("notify: { enabled: false }");
    await change(page, 1).getByRole("link", { name: "notify" }).first().click();
    await expect(page.getByRole("heading", { level: 1 })).toHaveText("notify");
  });

  test("undoes an older change, keeps a later one, and undoes the undo", async ({ page, open }) => {
    const running = await open("/changes", INSTALL);
    await cli(running, "enable", "notify");
    await cli(running, "enable", "relay");

    await button(page, "Undo change 1").click();
    await expect(dialog(page)).toContainText("1 hook will stop");
    await expectSound(page);
    await saveDialog(page);
    expect(read(running.home, CONFIG)).toBe(turnedOn("relay"));
    await expect(change(page, 1)).toContainText("Undone by #3");
    await expect(button(page, "Undo change 1")).toBeHidden();

    await button(page, "Undo change 3").click();
    await saveDialog(page);
    expect(read(running.home, CONFIG)).toBe(turnedOn("notify", "relay"));
    await expect(button(page, "Undo change 1")).toBeVisible();
  });

  test("explains a conflict, and writes nothing", async ({ page, open }) => {
    const { home } = await open("/changes", INSTALL);
    writeFiles(home, { [CONFIG]: ORIGINAL.replace("10", "20") });
    await expect(change(page, 1)).toBeVisible();
    writeFiles(home, { [CONFIG]: ORIGINAL.replace("10", "30") });
    await expect(change(page, 2)).toBeVisible();

    await button(page, "Undo change 1").click();
    await expect(dialog(page).getByRole("alert")).toContainText(/cannot be undone.*lines/);
    await expect(dialog(page).getByRole("button", { name: "Save" })).toBeDisabled();
    await expectSound(page);
    expect(read(home, CONFIG)).toBe(ORIGINAL.replace("10", "30"));
  });

  test("fetches older changes on demand, or the one that a link names", async ({ page, open }) => {
    const { url } = await open("/changes", INSTALL);
    for (let id = 1; id <= 32; id++) {
      const data = { intent: { kind: "switch", ids: ["notify"], on: id % 2 === 1 } };
      await expect(
        await page.request.post(`${url}/api/trpc/changes.save`, { data, headers: { origin: url } }),
      ).toBeOK();
    }
    await expect(change(page, 32)).toBeVisible();
    await expect(page.getByRole("article")).toHaveCount(30);

    await page.goto(`${url}/changes?change=99`);
    await expect(page.getByText("There is no change #99.")).toBeVisible();
    await page.goto(`${url}/changes?change=1`);
    await expect(change(page, 1).getByRole("figure")).toBeInViewport();
    await untilLive(page);
    await button(page, "Show older changes").click();
    await expect(page.getByRole("article")).toHaveCount(32);
    await expect(button(page, "Show older changes")).toBeHidden();
  });
});

test.describe("the settings for all hooks", () => {
  test("turn the master switch off, after a review", async ({ page, open }) => {
    const { home } = await open("/hooks", INSTALL);
    await button(page, "Settings for all hooks").click();
    await expect(page).toHaveURL(/settings=true/);
    const master = page.getByRole("group", { name: "Master switch" });
    await expect(master).toContainText("Not set");
    await expect(master.getByRole("button", { pressed: true })).toHaveCount(0);

    await button(page, "Off").click();
    await expect(review(page)).toContainText(/1 hook will stop\s*memo/);
    await expectSound(page);
    await goTo(page, "Timeline");
    await button(page, "Keep editing").click();
    await button(page, "Settings for all hooks").click();
    await button(page, "Keep editing").click();
    expect(read(home, CONFIG)).toBe(ORIGINAL);

    await button(page, "Save").click();
    await expect(review(page)).toBeHidden();
    await expect(master.getByRole("button", { pressed: true })).toHaveText("Off");
    expect(stored(home)).toEqual({ ...JSON5.parse(ORIGINAL).hooks.internal, enabled: false });
    await button(page, "Undo").click();
    await saveDialog(page);
    await expectConfig(home, ORIGINAL);
    await expect(master).toContainText("Not set");
  });

  test("preview an extra folder, and keep it while the file changes", async ({ page, open }) => {
    const { home } = await open("/hooks?settings=true", INSTALL);
    const elsewhere = createHome({
      ...hook("greet", { root: "팀 hooks" }),
      ...hook("audit", { root: "more" }),
    });
    const [typed, outside] = [path.join(elsewhere, "팀 hooks"), path.join(elsewhere, "more")];
    const folders = page.getByRole("group", { name: "Extra folders" });

    await button(page, "Add folder").click();
    await page.keyboard.insertText(`${typed}-missing`);
    await expect(folders).toContainText("There is no folder at");
    await folders.getByRole("textbox").fill(typed);
    await expect(folders).toContainText(/1 hook in.*greet/);
    await expect(review(page)).toContainText("extraDirs");
    await expectSound(page);

    const load = `load: { extraDirs: [${JSON.stringify(outside)}] },\n      `;
    writeFiles(home, { [CONFIG]: ORIGINAL.replace("entries:", `${load}$&`) });
    await expect(folders).toContainText("audit");
    await expect(folders.getByRole("textbox", { name: "Folder 2" })).toHaveValue(typed);
    await button(page, "Save").click();
    await expect(review(page)).toBeHidden();
    await expect(card(page, "greet")).toBeVisible();
    expect(stored(home).load.extraDirs).toEqual([outside, typed]);

    await button(page, "Remove folder 1").click();
    await button(page, "Save").click();
    await expect(card(page, "audit")).toBeHidden();
    expect(stored(home).load.extraDirs).toEqual([typed]);
    expect(read(home, CONFIG)).toContain(`env: { MEMO_KEY: "${SECRET}" }, lines: 10 }, // 메모`);
  });
});

test("many cards are switched in one change", async ({ page, open }) => {
  const undiscovered = { ".openclaw/hooks/half/HOOK.md": "---\nname: half\n---\n" };
  const { home } = await open("/hooks", { ...INSTALL, ...undiscovered });
  const bar = page.getByRole("region", { name: "Selection" });
  const turnOn = bar.getByRole("button", { name: "Turn on" });
  await button(page, "Select").click();
  await expect(turnOn).toBeDisabled();
  await button(page, "Select all shown").click();
  await expect(bar).toContainText("4 selected");
  await expect(page.getByRole("article")).toHaveCount(5);
  await expect(page.getByRole("checkbox")).toHaveCount(4);
  await button(page, "Select none").click();

  await page.getByRole("checkbox", { name: "Select notify" }).check();
  await card(page, "tally").click({ modifiers: ["Shift"] });
  await expect(bar).toContainText("3 selected");
  await expect(page).toHaveURL(/select=\w+\.c1$/);
  await page.reload();
  await untilLive(page);
  await page.getByRole("searchbox").fill("relay");
  await expect(bar).toContainText("3 selected, 2 of them not shown");
  await expectSound(page);

  await turnOn.click();
  await expect(dialog(page)).toContainText("3 hooks will start");
  await saveDialog(page);
  expect(read(home, CONFIG)).toBe(turnedOn("notify", "relay", "tally"));
  await expect(bar).toBeHidden();
  await goTo(page, "Changes");
  await expect(change(page, 1)).toBeVisible();
  await expect(page.getByRole("article")).toHaveCount(1);
});

test.describe("the palette", () => {
  const highlighted = (page: Page) => page.getByRole("option", { selected: true });

  async function search(page: Page, words: string) {
    await page.keyboard.press("Control+k");
    await expect(dialog(page).getByRole("combobox")).toBeFocused();
    await page.keyboard.insertText(words);
  }

  async function choose(page: Page, words: string, expected: string | RegExp) {
    await search(page, words);
    await expect(highlighted(page)).toContainText(expected);
    await page.keyboard.press("Enter");
  }

  test("reaches hooks, pages and actions by keyboard", async ({ page, open }) => {
    const { home } = await open("/timeline", INSTALL);
    await choose(page, "메모", /memo.*Will load/);
    await expect(page).toHaveURL(/\/hooks\/memo$/);
    await choose(page, "message:sent", "notify");
    await expect(page).toHaveURL(/\/hooks\/notify$/);

    // "Hooks" was highlighted and still matches, but far down the list.
    await search(page, "s");
    await expect(page.getByRole("option").first()).toHaveAttribute("aria-selected", "true");
    await expect(highlighted(page)).toBeInViewport();
    const announced = await page.getByRole("combobox").getAttribute("aria-activedescendant");
    await expect(highlighted(page)).toHaveId(announced ?? "none");
    await page.getByRole("combobox").fill("relay");
    await expectSound(page);
    await page.keyboard.press("ArrowDown");
    await expect(highlighted(page)).toContainText("relay › Settings");
    await page.keyboard.press("Enter");
    await expect(page).toHaveURL(/\/hooks\/relay\?tab=settings$/);

    await choose(page, "errors", "timeline");
    await expect(button(page, "Errors only")).toHaveAttribute("aria-pressed", "true");
    await choose(page, "master", "Settings for all hooks");
    await expect(page).toHaveURL(/\/hooks\?settings=true$/);
    await choose(page, "filter off", "Filter hooks: Off");
    await expect(page.getByRole("article")).toHaveCount(3);

    await choose(page, "turn on tally", "Turn on tally");
    await expectConfig(home, turnedOn("tally"));
    await choose(page, "undo", "Undo the last change");
    await expect(dialog(page).getByRole("button", { name: "Save" })).toBeEnabled();
    await dialog(page).getByRole("button", { name: "Save" }).press("Enter");
    await expectConfig(home, ORIGINAL);
    await expect(dialog(page)).toBeHidden();

    await button(page, "Search").press("Enter");
    await dialog(page).getByRole("combobox").fill("no such thing");
    await expect(dialog(page)).toContainText("Nothing matches");
    await expectSound(page);
    await page.keyboard.press("Escape");
    await expect(button(page, "Search")).toBeFocused();
  });

  test("fixes a problem of the install, which counted as needing attention", async ({ page, open }) => {
    const { home } = await open("/hooks", { ...INSTALL, [CONFIG]: WITH_ORPHAN });
    // The other is that no OpenClaw package is on this PATH.
    await expect(page.getByText("2 problems with the install need attention.")).toBeVisible();
    await expect(page.getByRole("link", { name: "Hooks 2 needing attention" })).toBeVisible();
    await expect(button(page, "Needs attention 2")).toBeVisible();

    await choose(page, "fix vanished", "Fix");
    await saveDialog(page);
    expect(read(home, CONFIG)).toBe(ORIGINAL);
    await expect(button(page, "Needs attention 1")).toBeVisible();
  });

  test("draws a few of 500 hooks, and finds any", async ({ page, open }) => {
    const many = Array.from({ length: 500 }, (_, index) => hook(`bulk-${index}`));
    await open("/changes", Object.assign({}, INSTALL, ...many));
    await search(page, "bulk");
    await expect(dialog(page)).toContainText("2,440 more");
    await expect(page.getByRole("option")).toHaveCount(60);
    await page.keyboard.type("-499");
    await page.keyboard.press("Enter");
    await expect(page).toHaveURL(/\/hooks\/bulk-499$/);
  });

  test("offers no way to write when read-only, and nor do the pages", async ({ page, open }) => {
    const running = await open("/hooks?settings=true&select=none", { ...INSTALL, [CONFIG]: WITH_ORPHAN }, [
      "--offline",
      "--read-only",
    ]);
    await expect(button(page, "Off")).toBeDisabled();
    await expect(button(page, "Add folder")).toBeDisabled();
    await expect(button(page, "Select")).toBeHidden();
    await expect(page.getByRole("checkbox")).toHaveCount(0);

    await cli(running, "enable", "notify");
    await goTo(page, "Changes");
    await expect(change(page, 1)).toBeVisible();
    await expect(button(page, "Undo change 1")).toBeHidden();
    await search(page, "");
    await expect(page.getByRole("option", { name: "memo › Handler" })).toBeAttached();
    await expect(page.getByRole("option", { name: /^(Turn|Fix|Undo|Select)/ })).toHaveCount(0);
  });
});

for (const [look, options] of LOOKS) {
  test.describe(look, () => {
    test.use(options);

    test("each of these views passes axe and fits the screen", async ({ page, open }) => {
      const running = await open("/hooks?settings=true&select=none", INSTALL);
      await button(page, "Select all shown").click();
      await button(page, "Add folder").click();
      await page.keyboard.insertText("~/.openclaw/hooks");
      await expect(review(page)).toContainText("extraDirs");
      await expectSound(page);
      await button(page, "Discard").click();

      await cli(running, "enable", "notify");
      await goTo(page, "Changes");
      await expect(change(page, 1).getByRole("figure")).toBeVisible();
      await expectSound(page);
      await button(page, "Search").click();
      await expect(page.getByRole("option", { name: /^Undo/ })).toBeVisible();
      await expectSound(page);
    });
  });
}
