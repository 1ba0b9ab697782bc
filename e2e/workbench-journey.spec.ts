import { existsSync } from "node:fs";
import path from "node:path";
import { expect, test, type Page } from "@playwright/test";
import { FIREABLE } from "@/server/openclaw/gateway/fire-recipes";
import { button, card, read } from "./support/browser";
import { runCli } from "./support/cli";
import { startConsole } from "./support/console";
import { startGateway } from "./support/gateway";
import { createHome } from "./support/home";
import { buildPack } from "./support/pack";
import { chromiumPath, realOpenClaw } from "./support/programs";

test.skip(!realOpenClaw() || !chromiumPath(), "Needs the real OpenClaw and a browser.");
test.describe.configure({ mode: "serial", timeout: 240_000 });

const PATIENTLY = { timeout: 120_000 };
const CONFIG = ".openclaw/openclaw.json";
const BROKEN = "export default (event) => {\n  event.messages.push(event.context.nobody.name);\n};\n";
const greeting = (word: string) =>
  `export default (event) => {\n  event.messages.push("${word} " + event.sessionKey);\n};\n`;

let gateway, running;

const region = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
const runs = (page: Page) => page.getByRole("list", { name: "Runs" }).getByRole("listitem");
const handler = (page: Page) => page.getByRole("textbox", { name: /^handler\./ });
const go = (page: Page, address: string) => page.goto(running.url + address);

async function confirm(page: Page, label: string) {
  await page.getByRole("dialog").getByRole("button", { name: label, exact: true }).click(PATIENTLY);
  await expect(page.getByRole("dialog")).toBeHidden(PATIENTLY);
}

async function fire(page: Page, { callsModel = false } = {}) {
  await button(page, "Fire it for real").click(PATIENTLY);
  if (callsModel) await confirm(page, "Fire it");
  await expect(page).toHaveURL(/\/timeline\?/, PATIENTLY);
}

test.beforeAll(async () => {
  test.setTimeout(240_000);
  gateway = await startGateway({
    config: { hooks: { internal: { entries: { "command-logger": { enabled: true } } } } },
  });
  const env = { ...gateway.env, HOOKSCOPE_HOME: createHome() };
  expect(await runCli(["recorder", "install", "--yes"], { env })).toMatchObject({ code: 0 });
  running = await startConsole({ env });
});

test.afterAll(async () => {
  await running?.stop();
  await gateway?.stop();
});

test.beforeEach(({ page }) => page.goto(running.signInUrl));

test("a hook is created, broken, mended, switched on, fired, replayed and changed live", async ({ page }) => {
  await page.getByRole("link", { name: "New hook" }).click();
  await page.getByRole("textbox", { name: "Name" }).fill("greet");
  await page.getByRole("checkbox", { name: "command:new" }).check();
  await button(page, "Create").click();

  await handler(page).fill(BROKEN);
  await button(page, "Run").click();
  await confirm(page, "Run it");
  await expect(region(page, "Result").locator("[aria-current=true]")).toHaveText(/^2.*nobody/);

  await handler(page).fill(greeting("Hello"));
  await button(page, "Run").click();
  await expect(region(page, "Result")).toContainText("Hello agent:");
  await button(page, "Save").click();
  await confirm(page, "Save");
  await page.getByRole("switch", { name: /greet/ }).click();
  await expect(page.getByText(/As saved:\s*Running/)).toBeVisible(PATIENTLY);

  await fire(page);
  await expect(runs(page)).toContainText(["command-logger", "greet"]);
  const reply = await page.getByText(/^Hello agent:/).textContent();

  await button(page, "Replay").click();
  await page.getByRole("option", { name: /greet/ }).click();
  await expect(page.getByRole("textbox", { name: "Event input" })).toContainText(reply.split(" ")[1]);
  await button(page, "Run").click();
  await expect(region(page, "Result")).toContainText(reply);

  await page.getByRole("tab", { name: "Edit" }).click();
  await handler(page).fill(greeting("Welcome"));
  await button(page, "Save").click();
  await confirm(page, "Save");
  await page
    .getByRole("tabpanel", { name: "Edit" })
    .getByRole("button", { name: "Reload hooks" })
    .first()
    .click();
  await expect(page.getByText("Not live yet")).toBeHidden(PATIENTLY);
  await fire(page);
  await expect(page.getByText(/^Welcome agent:/)).toBeVisible();
});

test("every event that can be fired is, and only those that say so call the model", async ({ page }) => {
  const onePerRecipe = new Map([...FIREABLE].map(([event, recipe]) => [recipe, event]));
  for (const [{ callsModel }, event] of onePerRecipe) {
    const requests = gateway.modelRequests().length;
    await go(page, `/events?event=${event}`);
    await fire(page, { callsModel });
    await expect(page.getByRole("heading", { name: event, exact: true })).toBeVisible();
    expect(gateway.modelRequests().length > requests, event).toBe(callsModel);
  }
  expect((await gateway.call("sessions.list")).sessions).toEqual([]);
});

test("a pack installs, fires and is removed, and the comment and other hooks stay", async ({ page }) => {
  const [comment] = read(gateway.home, CONFIG).split("\n");
  await go(page, "/packs");
  const pack = buildPack({ name: "welcome-pack", hooks: { packed: greeting("Packed") } });
  await page.getByLabel("Folder, archive or npm package").fill(pack);
  await button(page, "Review").click();
  await page.getByRole("checkbox", { name: /I trust this source/ }).check(PATIENTLY);
  await button(page, "Install").click();
  await expect(card(page, "welcome-pack")).toContainText(/packed\s*Running/, PATIENTLY);

  await go(page, "/hooks/packed?tab=test");
  await fire(page);
  await expect(page.getByText(/^Packed agent:/)).toBeVisible();
  await expect(runs(page)).toContainText(["command-logger", "greet", "packed"]);

  await go(page, "/packs");
  await button(page, "Remove welcome-pack").click();
  await confirm(page, "Remove");
  await expect(card(page, "welcome-pack")).toContainText("Only OpenClaw's record is left");
  expect(existsSync(path.join(gateway.home, ".openclaw/hooks/welcome-pack"))).toBe(false);
  await go(page, "/changes");
  await expect(page.getByRole("article").first()).toContainText(/Remove[^]*Applied/, PATIENTLY);

  await go(page, "/hooks/greet?tab=test");
  await fire(page);
  await expect(runs(page)).toHaveText([/command-logger/, /greet/]);
  expect(read(gateway.home, CONFIG)).toContain(comment);
});
