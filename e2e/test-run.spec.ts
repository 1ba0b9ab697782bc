import { existsSync } from "node:fs";
import path from "node:path";
import { expect, type Page } from "@playwright/test";
import {
  button,
  expectAccessible,
  expectAccessibleEverywhere,
  read,
  test,
  untilLive,
} from "./support/browser";
import { writeFiles } from "./support/home";
import { hookFiles } from "./support/layout";
import { chromiumPath } from "./support/programs";
import { appendSpool, ran, recorded } from "./support/spool";

const HOOKS = ".openclaw/hooks";

const GREET = `import { writeFileSync } from "node:fs";
export default async ({ context, messages }) => {
  if (context.fail) throw new Error("told to fail");
  if (context.hang) {
    writeFileSync(context.hang, String(process.pid));
    await new Promise(() => setInterval(() => {}, 1000));
  }
  console.log("greeting <b>" + context.commandSource + "</b>");
  messages.push("안녕하세요");
  context.greeted = true;
  writeFileSync(context.workspaceDir + "/greeted.txt", "once");
};
`;

const FILES = {
  ".openclaw/openclaw.json": JSON.stringify({
    logging: { file: "~/gateway.log" },
    hooks: { internal: { entries: { echo: { enabled: true }, greet: { enabled: false } } } },
  }),
  ".openclaw/workspace/AGENTS.md": "",
  ...hookFiles(`${HOOKS}/greet`, {}, GREET),
  ...hookFiles(
    `${HOOKS}/echo`,
    { events: ["message"] },
    'export default (event) => console.log("from", event.context.from);\n',
  ),
};

const region = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
const outcome = (page: Page) => region(page, "Result").getByRole("status");
const editor = (page: Page) => page.getByRole("textbox", { name: "Event input" });
const type = (page: Page, context: object) => editor(page).fill(JSON.stringify({ sessionKey: "s", context }));

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

test.skip(!chromiumPath(), "Chromium was not found.");

test("a run warns once, shows all that the handler did, points at its error and can be cancelled", async ({
  open,
  page,
}) => {
  const { home } = await open("/hooks/greet?tab=test", FILES);
  const result = region(page, "Result");
  await expect(editor(page)).toContainText("commandSource");
  await expect(page.getByLabel("Event", { exact: true }).getByRole("option")).toHaveCount(15);
  await expect(region(page, "Fire it for real")).toContainText("It needs a running gateway");
  await expect(button(page, "Fire it for real")).toBeDisabled();

  await button(page, "Run").click();
  await expect(page.getByRole("dialog", { name: "Run the real code?" })).toContainText("really happens");
  await button(page, "Run it").click();
  await expect(outcome(page)).toHaveText(/^ran · .*s$/);
  for (const shown of ["안녕하세요", "greeting <b>", "Added greeted true", "greeted.txt 4 bytes", "Node "])
    await expect(result).toContainText(shown);
  expect(existsSync(path.join(home, ".openclaw/workspace/greeted.txt"))).toBe(false);

  await page.getByLabel("Workspace").selectOption("Real workspace");
  await page.keyboard.press("Control+Enter");
  await expect(result).toContainText("In ~/.openclaw/workspace");
  expect(read(home, ".openclaw/workspace/greeted.txt")).toBe("once");

  await editor(page).fill('{\n"sessionKey" 1 }');
  await expect(region(page, "Input").getByRole("alert")).toContainText("on line 2");
  await expect(button(page, "Run")).toBeDisabled();

  writeFiles(home, { pid: "" });
  await type(page, { hang: path.join(home, "pid") });
  await page.keyboard.press("Control+Enter");
  await expect.poll(() => read(home, "pid")).not.toBe("");
  await button(page, "Cancel").click();
  await expect(outcome(page)).toHaveText("cancelled");
  await expect.poll(() => isAlive(Number(read(home, "pid")))).toBe(false);

  await type(page, { fail: true });
  await button(page, "Run").click();
  await expect(outcome(page)).toContainText("threw");
  await expect(result.locator("[aria-current=true]")).toHaveText(/^3.*told to fail/);

  await page.getByLabel("Event", { exact: true }).selectOption("message:sent");
  await expect(region(page, "Test run")).toContainText("This hook does not listen to message:sent");
  await expect(region(page, "Fire it for real")).toContainText("It takes a message to a real chat");
  await expectAccessibleEverywhere(page);
});

test("a recorded event is replayed with its gaps marked, saved by name, and run again", async ({
  open,
  page,
}) => {
  const { home } = await open("/timeline", FILES);
  appendSpool(home, [
    recorded({
      event: "message:received",
      context: { from: "telegram:4711", channelId: "telegram" },
      omitted: { content: { why: "text", length: 12 } },
      runs: [ran("echo")],
    }),
  ]);
  await page.getByRole("row", { name: /message:received/ }).click();
  await expect(button(page, "Replay")).toBeVisible();
  await page.keyboard.press("r");
  await expect(page.getByRole("option").first()).toHaveText("echo ran");
  await expect(page.getByRole("group", { name: "Other hooks" })).toContainText("greet");
  await expectAccessible(page);
  await page.keyboard.press("Enter");

  await expect(page).toHaveURL(/\/hooks\/echo\?tab=test&replay=\d+$/);
  await expect(region(page, "Not as recorded")).toContainText("content");
  await button(page, "Saved").click();
  await page.getByLabel("Save this input as").fill("from 김철수");
  await button(page, "Save").click();
  await expect(page).toHaveURL(/input=from/);

  await page.reload();
  await untilLive(page);
  await button(page, "Run").click();
  await button(page, "Run it").click();
  await expect(region(page, "Result")).toContainText("from telegram:4711");

  await button(page, "Saved").click();
  await button(page, "Remove from 김철수").click();
  await expect(page.getByText("Nothing is saved yet")).toBeVisible();
  await page.keyboard.press("Escape");

  await page.getByRole("link", { name: "See it in the timeline" }).click();
  await expect(page.getByRole("row", { name: /message:received/ })).toHaveText([
    /Test run echo/,
    /^(?!.*Test run)/,
  ]);
  await expectAccessibleEverywhere(page);
  await page.keyboard.press("r");
  await expect(page.getByRole("option").first()).toBeInViewport({ ratio: 1 });
});

test("a read-only console runs and fires nothing, and says why", async ({ open, page }) => {
  const { url } = await open("/hooks/greet?tab=test", FILES, ["--offline", "--read-only"]);
  await expect(editor(page)).toBeVisible();
  await expect(region(page, "Test run")).toContainText("A read-only console runs nothing");
  await expect(button(page, "Run")).toBeDisabled();

  await page.goto(`${url}/events?event=command:new`);
  await expect(button(page, "Fire it for real")).toBeDisabled();
  await expect(page.getByRole("listitem", { name: "command:new" })).toContainText("--read-only");
});
