import { appendFileSync, readFileSync } from "node:fs";
import path from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";
import { startConsole } from "./support/console";
import { writeFiles } from "./support/home";
import { layOut } from "./support/layout";
import { chromiumPath } from "./support/programs";

const CONFIG = ".openclaw/openclaw.json";
const BOOT = ".openclaw/workspace/BOOT.md";
const LOG = ".openclaw/logs/commands.log";
const SECRET = "s3cret-value";

const config = (memory = "") => `{
  logging: { file: "~/gateway.log" },
  env: { vars: { TOKEN: "${SECRET}" } },
  agents: {
    defaults: { model: "mock/big", models: { "mock/small": { alias: "quick" } } },
    entries: { main: { default: true }, ops: {}, twin: { workspace: "~/.openclaw/workspace-ops" } },
  },
  hooks: { internal: { entries: {
    "boot-md": { enabled: true }, // Kept as written.
    "command-logger": { enabled: true },
    "session-memory": { enabled: true${memory} },
  } } },
}
`;

const memory = (minute, text, workspace = "workspace") => ({
  [`.openclaw/${workspace}/memory/2025-01-16-14${minute}.md`]: [
    `# Session: 2025-01-16 14:${minute}:00 UTC\n`,
    `- **Session Key**: agent:main:telegram:direct:${minute}`,
    "- **Reason**: idle\n",
    "## Conversation Summary\n",
    `user: ${JSON.stringify(text)}\n`,
  ].join("\n"),
});

const test = base.extend({
  open: async ({ page }, provide) => {
    const consoles = [];
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    await provide(async (hook, files = {}, args = []) => {
      const { home, host } = layOut({ files: { [CONFIG]: config(), ...files } });
      const running = await startConsole({ args: ["--offline", ...args], env: host.env });
      consoles.push(running);
      await page.goto(running.signInUrl);
      await page.goto(`${running.url}/hooks/${hook}?tab=settings`);
      return { home, read: (file) => readFileSync(path.join(home, file), "utf8") };
    });
    for (const running of consoles) await running.stop();
    expect(errors).toEqual([]);
  },
});

test.skip(!chromiumPath(), "Chromium is not installed.");

const button = (page, name) => page.getByRole("button", { name, exact: true });
const review = (page) => page.getByRole("region", { name: "Review change" });
const bootOf = (page, agent) => page.getByRole("textbox", { name: `BOOT.md of ${agent}` });

async function save(page, shown) {
  await expect(review(page)).toContainText(shown);
  await button(review(page), "Save").click();
  await expect(review(page)).toBeHidden();
}

async function expectAccessible(page) {
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
}

test("session-memory's options show their defaults, and save", async ({ page, open }) => {
  const { read } = await open("session-memory", { [CONFIG]: config(', messages: "25"') });
  const messages = page.getByLabel("Messages to keep");
  const model = page.getByLabel("Model", { exact: true });
  await expect(model).toHaveAttribute("placeholder", "Default: mock/big");
  await expect(page.locator("datalist option[value=quick]")).toHaveAttribute("label", "Alias of mock/small");
  await expect(page.getByText("so it is ignored and 15 are kept")).toBeVisible();
  await expectAccessible(page);

  await messages.pressSequentially("40");
  await page.getByLabel("File names").selectOption("By topic, from a model");
  await model.fill("quick");
  await save(page, '"quick"');
  expect(read(CONFIG)).toBe(config(', messages: 40, llmSlug: true, model: "quick"'));

  await expect(messages).toHaveValue("40");
  await messages.fill("1e");
  await expect(review(page)).toContainText("messages: Type a number");
  await expect(review(page).getByRole("figure")).toBeHidden();
  await expect(button(page, "Save")).toBeDisabled();
  await messages.clear();
  await page.getByLabel("File names").selectOption("Default: by time");
  await model.clear();
  await save(page, "messages: 40");
  expect(read(CONFIG)).toBe(config());
});

test("memory files are browsed, searched and read, by the address", async ({ page, open }) => {
  const many = Array.from({ length: 30 }, (_, n) => memory(10 + n, `Note ${n}`));
  const { home } = await open("session-memory", {
    ...Object.assign({}, ...many),
    ...memory("05", `<b>회의</b> 周五 ${SECRET}`),
    ...memory("06", "Disk full", "workspace-ops"),
  });
  const rows = page.getByRole("list", { name: "Memory files, newest first" }).getByRole("button");
  const conversation = page.getByRole("list", { name: "Conversation" });
  await expect(rows).toHaveCount(25);
  await expect(conversation).toContainText("Note 29");
  await expectAccessible(page);

  await button(page, "Show older").click();
  await expect(rows).toHaveCount(31);
  await rows.last().press("Enter");
  await expect(page).toHaveURL(/memory=2025-01-16-1405\.md/);
  await page.reload();
  await expect(conversation).toContainText("<b>회의</b> 周五 ••••••");
  await expect(page.getByRole("article")).toContainText(
    /Telegram DM 05.*agent:main:telegram:direct:05.*idle/,
  );

  await page.getByRole("searchbox", { name: "Search memory files" }).fill("회의");
  await expect(rows).toHaveCount(1);
  await expect(conversation.locator("mark")).toHaveText("회의");
  await expect(page).toHaveURL(/find=%ED%9A%8C%EC%9D%98/);

  await page.getByRole("combobox", { name: "Whose memory files" }).selectOption("ops");
  await expect(page.getByText("No memory file matches")).toBeVisible();
  writeFiles(home, memory("07", "새 회의", "workspace-ops"));
  await expect(conversation).toContainText("새 회의");
});

test("BOOT.md is edited and created, keeping its line ends and its secret", async ({ page, open }) => {
  const { read } = await open("boot-md", { [BOOT]: `\uFEFFUse ${SECRET}\r\nOld\r\n` });
  await expect(bootOf(page, "main")).toHaveValue("Use ••••••\nOld\n");
  await expect(bootOf(page, "ops")).toHaveAccessibleDescription(/no such file.*runs once, as ops/);
  await expect(bootOf(page, "twin")).toBeHidden();
  await expectAccessible(page);

  await bootOf(page, "main").press("x");
  await expect(review(page)).toBeVisible();
  await bootOf(page, "main").press("Backspace");
  await expect(review(page)).toBeHidden();

  await bootOf(page, "main").fill("Use ••••••\n새 줄\n");
  await bootOf(page, "ops").fill("Check the disks.\n");
  await save(page, "Check the disks.");
  expect(read(BOOT)).toBe(`\uFEFFUse ${SECRET}\r\n새 줄\r\n`);
  expect(read(".openclaw/workspace-ops/BOOT.md")).toBe("Check the disks.\n");
  expect(read(CONFIG)).toBe(config());
  await expect(bootOf(page, "ops")).toHaveValue("Check the disks.\n");
});

test("a BOOT.md that changes on disk keeps what was typed", async ({ page, open }) => {
  const { home } = await open("boot-md", { [BOOT]: "One\n" });
  await expect(bootOf(page, "main")).toHaveValue("One\n");
  writeFiles(home, { [BOOT]: "Two\n" });
  await expect(bootOf(page, "main")).toHaveValue("Two\n");

  await bootOf(page, "main").fill("Mine\n");
  await expect(page.getByText("changed on disk")).toBeHidden();
  writeFiles(home, { [BOOT]: "Theirs\n" });
  await expect(page.getByText("changed on disk")).toBeVisible();
  await expect(bootOf(page, "main")).toHaveValue("Mine\n");
  await page.getByText("Show the file as it is now").click();
  await button(page, "Drop my edits").click();
  await expect(bootOf(page, "main")).toHaveValue("Theirs\n");

  writeFiles(home, { [BOOT]: "x".repeat(300_000) });
  await expect(page.getByText("too large to edit here")).toBeVisible();
  await expect(bootOf(page, "main")).toBeHidden();
});

test("edits to other lines of BOOT.md are merged", async ({ page, open }) => {
  const { home, read } = await open("boot-md", { [BOOT]: "a\nb\nc\nd\n" });
  await bootOf(page, "main").fill("a\nb\nc\nMine\n");
  writeFiles(home, { [BOOT]: "Theirs\nb\nc\nd\n" });
  await expect(page.getByText("Both changes are kept")).toBeVisible();
  await save(page, "Mine");
  expect(read(BOOT)).toBe("Theirs\nb\nc\nMine\n");
});

test("the palette finds a Settings tab by what is on it", async ({ page, open }) => {
  await open("boot-md");
  await expect(bootOf(page, "main")).toBeVisible();
  await button(page, "Search").click();
  for (const [word, hook] of Object.entries({
    env: "boot-md",
    variable: "command-logger",
    "boot.md": "boot-md",
    patterns: "bootstrap-extra-files",
    memory: "session-memory",
  })) {
    await page.getByRole("dialog").getByRole("combobox").fill(word);
    await expect(page.getByRole("option", { name: `${hook} › Settings` })).toBeVisible();
  }
});

test("a read-only console shows BOOT.md, and takes no edit", async ({ page, open }) => {
  await open("boot-md", { [BOOT]: "One\n" }, ["--read-only"]);
  await expect(bootOf(page, "main")).toHaveValue("One\n");
  await expect(bootOf(page, "main")).not.toBeEditable();
});

test("the command log's panel follows the log, and leads to the timeline", async ({ page, open }) => {
  const { home } = await open("command-logger");
  const panel = page.getByRole("region", { name: "Command log" });
  await expect(panel).toContainText(/~\/\.openclaw\/logs\/commands\.log.*There is no log yet/);

  const entry = {
    timestamp: "2025-01-16T14:30:00.000Z",
    action: "reset",
    sessionKey: "agent:main:telegram:direct:7",
  };
  const line = `${JSON.stringify(entry)}\n`;
  writeFiles(home, { [LOG]: line });
  await expect(panel).toContainText(new RegExp(`${line.length} bytes.*command:reset.*Telegram DM 7`));
  appendFileSync(path.join(home, LOG), '{"timest');
  await expect(panel).toContainText(/not a whole entry.*command:reset/);
  await expectAccessible(page);

  await panel.getByRole("link", { name: "See the commands in the timeline" }).click();
  await expect(page.getByRole("row", { name: /Telegram DM 7/ })).toBeVisible();
});
