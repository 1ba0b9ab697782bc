import { rmSync } from "node:fs";
import path from "node:path";
import { expect, type Page } from "@playwright/test";
import { parse as parseDotenv } from "dotenv";
import JSON5 from "json5";
import { LOOKS, button, card, expectAccessible, read, test, untilLive } from "./support/browser";
import { writeFiles } from "./support/home";
import { chromiumPath } from "./support/programs";

const CONFIG = ".openclaw/openclaw.json";
const DOTENV = ".openclaw/.env";
const SETTINGS = "/hooks/notify?tab=settings";
const SECRETS = /stored-secret/;

const BEFORE = `// Kept as written.
{
  logging: { file: "~/gateway.log" },
  hooks: {
    internal: {
      enabled: true,
      entries: {
        notify: {
          enabled: true, // 알림
          room: "ops",
          retries: 3,
          loud: false,
          tags: ["a"],
          apiKey: "stored-secret-1",
          env: { OLD_TOKEN: "stored-secret-2" },
        },
        memo: { enabled: false },
      },
    },
  },
}
`;

function hook(name: string, openclaw: object, handler = "export default () => {};\n") {
  const metadata = JSON.stringify({ openclaw: { events: ["command:new"], ...openclaw } });
  return {
    [`.openclaw/hooks/${name}/HOOK.md`]: `---\nname: ${name}\ndescription: A hook\nmetadata: ${metadata}\n---\nIts text.\n`,
    [`.openclaw/hooks/${name}/handler.ts`]: handler,
  };
}

const INSTALL = {
  [CONFIG]: BEFORE,
  ...hook(
    "notify",
    { requires: { env: ["WEBHOOK"] } },
    "export default () => console.log(process.env.CHANNEL);\n",
  ),
  ...hook("memo", {}),
};

const field = (page: Page, label: string) => page.getByLabel(label, { exact: true });
const review = (page: Page) => page.getByRole("region", { name: "Review change" });
const toasts = (page: Page) => page.getByRole("region", { name: /Notifications/ });
const stored = (home: string) => JSON5.parse(read(home, CONFIG));
const entry = (home: string) => stored(home).hooks.internal.entries.notify;

async function save(page: Page) {
  await button(page, "Save").click();
  await expect(review(page)).toBeHidden();
}

async function addVariable(page: Page, name: string, value: string, place = "entry") {
  await button(page, "Add variable").click();
  await page.getByLabel("Variable").last().fill(name);
  await page.getByLabel("Value").last().fill(value);
  await field(page, "Store in").last().selectOption(place);
}

test.skip(!chromiumPath(), "Chromium was not found.");

test.describe("variables", () => {
  test("a blocked hook is fixed from its card, and Undo restores every byte", async ({ page, open }) => {
    const { home } = await open("/hooks", INSTALL);
    const addresses: string[] = [];
    page.on("request", (request) => addresses.push(request.url()));

    await card(page, "notify").getByRole("link", { name: "Set it" }).click();
    await expect(page.getByLabel("Variable")).toHaveValue("WEBHOOK");
    await expect(page.getByLabel("Value")).toBeFocused();
    await page.keyboard.type("typed-secret");
    await expect(page.getByLabel("Value")).toHaveAttribute("type", "password");
    await expect(review(page)).toContainText(/1 hook will start\s*notify/);
    await expect(review(page)).not.toContainText(/typed-secret|stored-secret/);
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await expect(page.getByLabel("Value")).toHaveAttribute("type", "text");

    await save(page);
    expect(entry(home).env).toEqual({ OLD_TOKEN: "stored-secret-2", WEBHOOK: "typed-secret" });
    await expect(page.getByRole("region", { name: "Is it running?" })).toContainText("Will load");
    await expect(page.getByLabel("Value")).toHaveCount(0);
    expect(addresses.join()).not.toContain("typed-secret");

    await button(page, "Undo").click();
    await expect.poll(() => read(home, CONFIG)).toBe(BEFORE);
  });

  test("stored ones are never sent, and can be replaced and moved", async ({ page, open }) => {
    const { home, url } = await open(SETTINGS, INSTALL);
    expect(await (await page.request.get(url + SETTINGS)).text()).not.toMatch(SECRETS);

    await page.getByRole("button", { name: "Change OLD_TOKEN" }).click();
    await expect(page.getByLabel("Value")).toHaveValue("");
    await page.getByLabel("Value").fill("${OTHER}");
    await save(page);
    expect(read(home, CONFIG)).toBe(BEFORE.replace("stored-secret-2", "${OTHER}"));
    await expect(page.getByRole("list", { name: "Environment" })).toContainText("${OTHER}");

    await page.getByRole("button", { name: "Change OLD_TOKEN" }).click();
    await page.getByLabel("Value").fill("moved");
    await field(page, "Store in").selectOption("dotenv");
    await save(page);
    expect(entry(home).env?.OLD_TOKEN).toBeUndefined();
    expect(parseDotenv(read(home, DOTENV))).toEqual({ OLD_TOKEN: "moved" });
  });

  test("one that the handler reads is steered to .env, which needs a restart", async ({ page, open }) => {
    const { home } = await open(SETTINGS, { ...INSTALL, [DOTENV]: "# Mine\nKEPT=1\n" });
    await addVariable(page, "CHANNEL", "general");
    await expect(page.getByRole("group", { name: "CHANNEL" })).toContainText("never reaches process.env");
    await button(page, "Move to .env").click();
    await save(page);
    await expect(toasts(page)).toContainText("restart");
    expect(read(home, DOTENV)).toBe("# Mine\nKEPT=1\nCHANNEL=general\n");
    expect(read(home, CONFIG)).toBe(BEFORE);

    await page.getByRole("button", { name: "Remove CHANNEL" }).click();
    await save(page);
    expect(read(home, DOTENV)).toBe("# Mine\nKEPT=1\n");
  });

  test("env.vars is saved only after a yes to the restart", async ({ page, open }) => {
    const { home } = await open(SETTINGS, INSTALL);
    await addVariable(page, "WEBHOOK", "x", "vars");
    await button(page, "Save").click();
    await button(page, "Not now").click();
    expect(read(home, CONFIG)).toBe(BEFORE);

    await button(page, "Save").click();
    await button(page, "Save and restart").click();
    await expect.poll(() => stored(home).env).toEqual({ vars: { WEBHOOK: "x" } });
  });

  test("a pasted .env becomes rows, and nothing half-filled is dropped", async ({ page, open }) => {
    const { home } = await open(SETTINGS, INSTALL);
    await button(page, "Paste a .env").click();
    await field(page, "Text of a .env file").fill("A=1\nB 2");
    await button(page, "Add these").click();
    await expect(field(page, "Text of a .env file")).toHaveAccessibleDescription(/line 2/);

    await field(page, "Text of a .env file").fill('# Note\nexport A="메모 #1"\nB=');
    await button(page, "Add these").click();
    await expect(review(page)).toContainText("B has no value");
    await expect(review(page).getByRole("figure")).toBeVisible();
    await expect(button(page, "Save")).toBeDisabled();
    await page.getByLabel("Value").last().fill("2");
    await save(page);
    expect(entry(home).env).toEqual({ OLD_TOKEN: "stored-secret-2", A: "메모 #1", B: "2" });
  });
});

test.describe("options", () => {
  test("as typed fields", async ({ page, open }) => {
    const { home } = await open(SETTINGS, INSTALL);
    await expect(field(page, "apiKey")).toHaveValue("");
    await field(page, "room").fill("通知");
    await field(page, "loud").click();
    await field(page, "retries").fill("many");
    await expect(review(page)).toContainText("retries: Type a number.");
    await expect(button(page, "Save")).toBeDisabled();
    await field(page, "retries").fill("5");
    await save(page);
    expect(read(home, CONFIG)).toBe(
      BEFORE.replace('"ops"', '"通知"')
        .replace("retries: 3", "retries: 5")
        .replace("loud: false", "loud: true"),
    );

    await button(page, "Remove tags").click();
    await field(page, "apiKey").fill("replaced");
    await field(page, "New option").fill("env");
    await expect(button(page, "Add option")).toBeDisabled();
    await field(page, "New option").fill("limits");
    await field(page, "Kind").selectOption("Object");
    await button(page, "Add option").click();
    await field(page, "limits").fill("{ daily: 2, }");
    await save(page);
    expect(entry(home)).toMatchObject({ apiKey: "replaced", limits: { daily: 2 } });
    expect(entry(home)).not.toHaveProperty("tags");
  });

  test("as JSON5, keeping a secret and a key that the file gains meanwhile", async ({ page, open }) => {
    const { home } = await open(SETTINGS, INSTALL);
    await button(page, "JSON5").click();
    const text = field(page, "Options as JSON5");
    const shown = await text.inputValue();
    expect(shown).not.toMatch(SECRETS);
    await text.fill(shown.replace("retries: 3", "retries: ?"));
    await expect(text).toHaveAccessibleDescription(/^Line 3, /);
    await expect(button(page, "Save")).toBeDisabled();

    const outside = BEFORE.replace("loud: false,", "loud: false, gained: 1,").replace(
      "env: {",
      'env: { WEBHOOK: "x",',
    );
    writeFiles(home, { [CONFIG]: outside });
    await expect(page.getByRole("listitem").filter({ hasText: "Required" })).toContainText(
      /Required · Set\s*The hook’s entry/,
    );
    await text.fill(shown.replace("retries: 3", "retries: 4"));
    await save(page);
    expect(read(home, CONFIG)).toBe(outside.replace("retries: 3", "retries: 4"));
  });
});

test.describe("what a field cannot hold", () => {
  const ID = "1234567890123456789";

  test("a long number is refused, and a stored one keeps its digits", async ({ page, open }) => {
    const before = BEFORE.replace('tags: ["a"],', `guild: ${ID}, ids: [${ID}], to: { id: ${ID}, n: 1 },`);
    const { home } = await open(SETTINGS, { ...INSTALL, [CONFIG]: before });
    await expect(field(page, "guild")).toHaveAccessibleDescription(/shown rounded/);
    await field(page, "retries").fill(ID);
    await expect(field(page, "retries")).toHaveAccessibleDescription(
      /too long for a number; store it as Text/,
    );
    await expect(button(page, "Save")).toBeDisabled();
    await button(page, "Discard").click();

    await button(page, "JSON5").click();
    const text = field(page, "Options as JSON5");
    await expect(text).toHaveAccessibleDescription(/Comments are not saved/);
    const shown = await text.inputValue();
    await text.fill(shown.replace("retries: 3", `retries: [${ID}]`));
    await expect(text).toHaveAccessibleDescription(/too long for a number/);
    await text.fill(shown.replace("n: 1", "n: 2").replace("ids: [", "ids: [7,"));
    await save(page);
    expect(read(home, CONFIG)).toBe(before.replace("n: 1", "n: 2").replace("ids: [", "ids: [7, "));
  });

  test("removing one of two masked secrets is refused, with the reason", async ({ page, open }) => {
    const before = BEFORE.replace('tags: ["a"]', 'apiKeys: ["stored-secret-3", "stored-secret-4"]');
    await open(SETTINGS, { ...INSTALL, [CONFIG]: before });
    await field(page, "apiKeys").fill('["••••••"]');
    await expect(review(page).getByRole("alert")).toContainText("mask of a secret");
    await expect(button(page, "Save")).toBeDisabled();
  });
});

test.describe("a draft", () => {
  test("of a list takes in what the file gains, even while half typed", async ({ page, open }) => {
    const { home } = await open(SETTINGS, INSTALL);
    await field(page, "tags").fill('["a", "mi');
    writeFiles(home, {
      [CONFIG]: BEFORE.replace('["a"]', '["a", "theirs"]').replace("retries: 3", "retries: 9"),
    });
    await expect(field(page, "retries")).toHaveValue("9");
    await field(page, "tags").fill('["a", "mine"]');
    await save(page);
    expect(entry(home).tags).toEqual(["a", "theirs", "mine"]);
  });

  test("on a phone leaves the form in view, and hands the focus back to it", async ({ page, open }) => {
    await page.setViewportSize({ width: 390, height: 844 });
    await open("/hooks/memo?tab=settings", INSTALL);
    await expect(field(page, "New option")).toBeInViewport();
    await page.goto(page.url().replace("memo", "notify"));
    await untilLive(page);

    const bar = button(page, "Unsaved change · Review");
    for (const end of ["Discard", "Save"]) {
      await field(page, "room").fill("typed");
      await expect(button(page, "Save")).toBeEnabled();
      await expect(review(page)).not.toBeInViewport();
      await bar.click();
      await expect(button(page, "Save")).toBeInViewport();
      await expect(bar).toBeHidden();
      await button(page, end).press("Enter");
      await expect(page.getByRole("tabpanel")).toBeFocused();
    }
  });

  test("asks before a link, a tab, Back or a reload loses it", async ({ page, open }) => {
    await open("/hooks", INSTALL);
    await page.getByRole("link", { name: "notify", exact: true }).click();
    await page.getByRole("tab", { name: "Settings" }).click();
    await field(page, "room").fill("typed");

    for (const leave of [
      () => page.getByRole("link", { name: /^Timeline/ }).click(),
      () => page.getByRole("tab", { name: "Handler" }).click(),
      () => page.evaluate(() => history.back()),
    ]) {
      await leave();
      await button(page, "Keep editing").click();
      await expect(field(page, "room")).toHaveValue("typed");
      await expect(page).toHaveURL(/notify\?tab=settings$/);
    }

    const asked = page.waitForEvent("dialog");
    await page.evaluate(() => void setTimeout(() => location.reload()));
    expect((await asked).type()).toBe("beforeunload");
    await (await asked).dismiss();

    await page.evaluate(() => history.back());
    await button(page, "Leave").click();
    await expect(card(page, "memo")).toBeVisible();
    await page.goForward();
    await field(page, "room").fill("again");
    await button(page, "Discard").click();
    await expect(field(page, "room")).toHaveValue("ops");
    await page.getByRole("tab", { name: "Handler" }).click();
    await expect(page).toHaveURL(/tab=handler$/);
  });

  test("outlives changes to the files under it", async ({ page, open }) => {
    const { home } = await open(SETTINGS, INSTALL);
    await field(page, "room").fill("typed");
    const outside = BEFORE.replace('"ops"', '"theirs"').replace("retries: 3", "retries: 9");
    writeFiles(home, { [CONFIG]: outside });
    await expect(field(page, "retries")).toHaveValue("9");
    await expect(review(page)).toContainText(/overwrites another change. room changed/);

    rmSync(path.join(home, ".openclaw/hooks/notify"), { recursive: true });
    await expect(review(page).getByRole("alert")).toContainText("notify");
    writeFiles(home, { ...INSTALL, [CONFIG]: outside });
    await save(page);
    expect(read(home, CONFIG)).toBe(outside.replace('"theirs"', '"typed"'));
  });

  test("is shown again if the file changed after its review", async ({ page, open }) => {
    const { home } = await open(SETTINGS, INSTALL);
    await field(page, "room").fill("typed");
    const outside = BEFORE.replace('"ops"', '"theirs"');
    await page.route(
      "**/changes.save",
      (route) => {
        writeFiles(home, { [CONFIG]: outside });
        return route.continue();
      },
      { times: 1 },
    );
    await button(page, "Save").click();
    await expect(review(page)).toContainText("Nothing was written");
    await expect(review(page).getByRole("figure")).toContainText("theirs");
    expect(read(home, CONFIG)).toBe(outside);
    await save(page);
    expect(entry(home).room).toBe("typed");
  });

  test("in each of two tabs is saved without loss", async ({ page, context, open }) => {
    const { home, url } = await open(SETTINGS, INSTALL);
    const other = await context.newPage();
    await other.goto(url + SETTINGS);
    await untilLive(other);
    await field(page, "room").fill("first");
    await field(other, "retries").fill("7");
    await save(page);
    await expect(field(other, "room")).toHaveValue("first");
    await save(other);
    expect(read(home, CONFIG)).toBe(BEFORE.replace('"ops"', '"first"').replace("retries: 3", "retries: 7"));
  });
});

test.describe("fixes", () => {
  const MANIFEST = ".openclaw/hooks/notify/HOOK.md";
  const misspelt = { ...INSTALL, ...hook("notify", { events: ["command:nwe"] }) };

  test("one on a card opens its review, and keeps the rest of HOOK.md", async ({ page, open }) => {
    const { home } = await open("/hooks", misspelt);
    await card(page, "notify").getByRole("button").click();
    await expect(page.getByRole("dialog").getByRole("figure")).toContainText("command:new");
    await expectAccessible(page);
    expect(read(home, MANIFEST)).toBe(misspelt[MANIFEST]);
    await button(page, "Save").click();
    await expect(card(page, "notify")).toContainText("Will load");
    await expect(page.getByRole("main")).toBeFocused();
    expect(read(home, MANIFEST)).toBe(misspelt[MANIFEST]?.replace("nwe", "new"));
  });

  test("one in a list drops an orphan entry", async ({ page, open }) => {
    const orphaned = BEFORE.replace("        memo:", "        vanished: { enabled: true },\n        memo:");
    const { home } = await open("/hooks", { ...INSTALL, [CONFIG]: orphaned });
    await button(page, "Drop the entry").click();
    await button(page, "Save").click();
    await expect.poll(() => read(home, CONFIG)).toBe(BEFORE);
  });

  test("one on the hook's page opens its row on the Settings tab", async ({ page, open }) => {
    await open("/hooks/notify", INSTALL);
    await page
      .getByRole("region", { name: "Problems" })
      .getByRole("button", { name: "Set it" })
      .first()
      .click();
    await expect(page.getByLabel("Value")).toBeFocused();
    await expect(page).toHaveURL(/\?variable=WEBHOOK&tab=settings$/);
  });

  test("one moves a variable that the handler cannot see to .env", async ({ page, open }) => {
    const { home } = await open("/hooks/notify", {
      ...INSTALL,
      [CONFIG]: BEFORE.replace("OLD_TOKEN", "CHANNEL"),
    });
    await button(page, "Set it in .env").click();
    await page.getByLabel("Value").fill("general");
    await save(page);
    expect(parseDotenv(read(home, DOTENV))).toEqual({ CHANNEL: "general" });
    expect(entry(home).env?.CHANNEL).toBeUndefined();
  });

  test("an off card turns on in one click", async ({ page, open }) => {
    const { home } = await open("/hooks", INSTALL);
    await card(page, "memo").getByRole("button", { name: "Turn on" }).click();
    await expect(button(page, "Undo")).toBeVisible();
    expect(read(home, CONFIG)).toBe(BEFORE.replace("memo: { enabled: false", "memo: { enabled: true"));
    await button(page, "Undo").click();
    await expect(page.getByRole("switch", { name: "memo" })).not.toBeChecked();
    expect(read(home, CONFIG)).toBe(BEFORE);
  });

  test("they and the forms are shut on a read-only console, with the reason", async ({ page, open }) => {
    await open(SETTINGS, misspelt, ["--offline", "--read-only"]);
    const fix = page
      .getByRole("region", { name: "Problems" })
      .getByRole("button", { disabled: true })
      .first();
    await expect(fix).toHaveAccessibleDescription(/read-only/);
    await expect(page.getByRole("tabpanel")).toContainText("read-only");
    await expect(field(page, "room")).toBeDisabled();
    await expect(button(page, "Add variable")).toBeDisabled();
    await expect(button(page, "Save")).toBeDisabled();
  });
});

for (const [look, options] of LOOKS) {
  test.describe(look, () => {
    test.use({ ...options, contextOptions: { reducedMotion: "reduce" } });

    test("a form under review passes axe and fits the screen", async ({ page, open }) => {
      await open(SETTINGS, INSTALL);
      await field(page, "room").fill("typed");
      await addVariable(page, "CHANNEL", "general");
      await expect(button(page, "Save")).toBeEnabled();
      await expectAccessible(page);
      expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBe(0);
      await save(page);
      await expect(button(page, "Undo")).toBeVisible();
      await expectAccessible(page);
    });
  });
}
