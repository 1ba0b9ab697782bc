import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { expect, test, type Page } from "@playwright/test";
import { EVENTS, FAMILIES } from "@/server/openclaw/events";
import { card, read } from "./support/browser";
import { runCli } from "./support/cli";
import { startConsole } from "./support/console";
import { startGateway } from "./support/gateway";
import { createHome, writeFiles } from "./support/home";
import { hookFiles } from "./support/layout";
import { startMockTelegram, TELEGRAM_USER } from "./support/mock-telegram";
import { chromiumPath, realOpenClaw } from "./support/programs";
import { shapeFaults } from "./support/shapes";

test.skip(!realOpenClaw() || !chromiumPath(), "Needs the real OpenClaw and a browser.");
test.describe.configure({ mode: "serial", timeout: 240_000 });

const PATIENTLY = { timeout: 120_000 };
const PRIVATE_WORDS = "the vault code is marmalade";
/** The shortest idle time after which OpenClaw resets a session. */
const IDLE_MS = 60_000;

// It keeps its own record of each event, against which the timeline and the samples are checked.
const WITNESS = `import { appendFileSync } from "node:fs";
export default ({ type, action, timestamp, sessionKey, context }) => {
  const line = JSON.stringify(
    { event: type + ":" + action, time: timestamp, sessionKey, context },
    (key, value) => (key === "cfg" || key === "deps" ? {} : value),
  );
  appendFileSync(process.env.HOME + "/witnessed", line + "\\n");
};
`;
const TWIN = 'export default (event) => { event.messages.push("hello"); };\n';
const ON_RESET = {
  slow: "export default () => new Promise((resolve) => setTimeout(resolve, 600));\n",
  thrower: 'export default () => {\n  throw new Error("out of ink");\n};\n',
  "twin-a": TWIN,
  "twin-b": TWIN,
};

let gateway, running, telegram, env, configBefore;

const parseLines = (text: string) =>
  text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
const witnessed = (event?: string) =>
  parseLines(read(gateway.home, "witnessed")).filter((it) => !event || it.event === event);
const history = async (...flags) =>
  parseLines((await runCli(["events", "--json", "--limit", "1000", ...flags], { env })).stdout);
const hooksOf = (row) => row.runs.map(({ hook }) => hook);
const rows = (page: Page, event: string) => page.getByRole("row").filter({ hasText: event });
const reset = (key: string, reason = "reset") => gateway.call("sessions.reset", { key, reason });

async function causes(event: string, action: () => unknown) {
  const before = witnessed(event).length;
  await action();
  await expect.poll(() => witnessed(event).length, { ...PATIENTLY, message: event }).toBeGreaterThan(before);
}

async function chat(sessionKey: string, extra = {}) {
  const runId = randomUUID();
  await gateway.call("chat.send", { sessionKey, message: PRIVATE_WORDS, idempotencyKey: runId, ...extra });
  await gateway.call("agent.wait", { runId, timeoutMs: 100_000 });
}

function silence() {
  const wav = Buffer.alloc(16_044);
  wav.write("52494646a43e000057415645666d74201000000001000100401f0000803e00000200100064617461803e", "hex");
  return { type: "audio", mimeType: "audio/wav", fileName: "a.wav", content: wav.toString("base64") };
}

test.beforeAll(async () => {
  test.setTimeout(240_000);
  const resetHooks = Object.entries(ON_RESET).map(([name, code]) =>
    hookFiles(`.openclaw/hooks/${name}`, { events: ["command:reset"] }, code),
  );
  const home = createHome(
    Object.assign(
      { witnessed: "" },
      hookFiles(".openclaw/hooks/witness", { events: FAMILIES }, WITNESS),
      ...resetHooks,
    ),
  );
  const names = ["command-logger", "witness", ...Object.keys(ON_RESET)];
  const transcriber = { type: "cli", command: "/bin/echo", args: [PRIVATE_WORDS], capabilities: ["audio"] };
  telegram = await startMockTelegram();
  gateway = await startGateway({
    home,
    config: {
      hooks: { internal: { entries: Object.fromEntries(names.map((name) => [name, { enabled: true }])) } },
      channels: { telegram: telegram.config },
      tools: { media: { audio: { enabled: true }, models: [transcriber] } },
      session: { reset: { mode: "idle", idleMinutes: IDLE_MS / 60_000 } },
    },
  });
  env = { ...gateway.env, HOOKSCOPE_HOME: createHome() };
  running = await startConsole({ env });
  configBefore = readFileSync(gateway.configPath, "utf8");
});

test.afterAll(async () => {
  await running?.stop();
  await gateway?.stop();
});

test.beforeEach(({ page }) => page.goto(running.signInUrl));

test("one reviewed click installs the recorder, and Loaded becomes Running", async ({ page }) => {
  await expect(card(page, "twin-a")).toContainText("Loaded");
  await page.getByRole("link", { name: "Settings", exact: true }).click();
  await page.getByRole("button", { name: /^Install/ }).click();
  await expect(page.getByRole("dialog")).toContainText("hookscope-recorder");
  await page
    .getByRole("dialog")
    .getByRole("button", { name: /^(Save|Install)/ })
    .click();
  await expect(page.getByText("Recording", { exact: true })).toBeVisible(PATIENTLY);

  await page.getByRole("link", { name: /^Hooks\b/ }).click();
  await expect(card(page, "twin-a")).toContainText("Running");
  await expect(card(page, "session-memory")).toContainText("Off");
  writeFiles(gateway.home, { witnessed: "" });
});

test("a thrower, a slow hook and two twins are each named", async ({ page }) => {
  await page.getByRole("link", { name: "Timeline" }).click();
  await reset("agent:main:named");
  await rows(page, "command:reset").click();

  const run = (hook: string) => page.getByRole("listitem").filter({ hasText: hook }).first();
  await expect(run("slow")).toContainText(/([6-9]\d\d|59\d) ms|\d s\b/);
  await expect(run("twin-a")).toBeVisible();
  await expect(run("twin-b")).toBeVisible();
  await expect(page.getByText("out of ink").first()).toBeVisible();
  await expect(page.getByText(/Seen by.*recorder/)).toContainText(/(?=.*commands\.log)(?=.*stream)/);
  await expect(rows(page, "command:reset")).toHaveCount(1);

  await page.getByRole("link", { name: /thrower\/handler\.js:2/ }).click();
  await expect(page).toHaveURL(/\/hooks\/thrower\?.*line=2/);
  const [{ runs }] = await history("--event", "command:reset");
  expect(runs.map(({ hook, outcome, messages }) => [hook, outcome, ...messages])).toEqual([
    ["command-logger", "ok"],
    ["witness", "ok"],
    ["slow", "ok"],
    ["thrower", "error"],
    ["twin-a", "ok", "hello"],
    ["twin-b", "ok", "hello"],
  ]);
});

test("a twin that is switched off stops running, and its sibling keeps its name", async ({ page }) => {
  await card(page, "twin-a").getByRole("switch").click();
  await expect(card(page, "twin-a")).toContainText("Applied", PATIENTLY);
  await page.getByRole("link", { name: "Timeline" }).click();
  await reset("agent:main:without-a");
  await expect(rows(page, "command:reset")).toHaveCount(2);
  await rows(page, "command:reset").first().click();
  await expect(page.locator("section", { hasText: "Listening, but did not run" }).last()).toContainText(
    "twin-a",
  );

  const [row] = await history("--session", "agent:main:without-a");
  expect(hooksOf(row)).toEqual(["command-logger", "witness", "slow", "thrower", "twin-b"]);
  expect((await runCli(["undo", "--yes"], { env })).stdout).toContain("Applied.");
});

test("an edited hook runs old code until it is reloaded", async ({ page }) => {
  writeFiles(gateway.home, { ".openclaw/hooks/thrower/handler.js": "export default () => {};\n" });
  await expect(card(page, "thrower")).toContainText("Running old code");
  await card(page, "thrower")
    .getByRole("button", { name: /Reload/ })
    .click();
  await expect(card(page, "thrower")).not.toContainText("old code", PATIENTLY);
  await expect(card(page, "thrower")).toContainText("Running");
});

test("each of the 15 events is found once with its runs, though the console was down @slow", async ({
  page,
}) => {
  await running.stop();
  await chat("agent:main:idle");
  const idleSince = Date.now();
  const key = "agent:main:e2e";
  await causes("message:transcribed", () => chat(key, { attachments: [silence()] }));
  await chat(key);
  await causes("session:compact:after", () => gateway.call("sessions.compact", { key }));
  await causes("session:patch", () => gateway.call("sessions.patch", { key, label: "x" }));
  const outgoing = { channel: "telegram", to: TELEGRAM_USER, message: PRIVATE_WORDS, sessionKey: key };
  await causes("message:sent", () => gateway.call("send", { ...outgoing, idempotencyKey: randomUUID() }));
  await causes("command:new", () => reset(key, "new"));
  // The samples for test runs are of a Telegram chat.
  await causes("message:sent", () => telegram.userSays(PRIVATE_WORDS));
  await causes("command:new", () => telegram.userSays("/new"));
  await causes("command:reset", () => telegram.userSays("/reset"));
  // A plain `/stop` is taken by a quicker path, which emits no event.
  await causes("command:stop", () => telegram.userSays("[x] /stop@mock_bot"));
  await setTimeout(idleSince + IDLE_MS + 1000 - Date.now());
  await causes("session:auto-reset", () => chat("agent:main:idle"));
  await causes("gateway:startup", () => gateway.call("gateway.restart.request", { reason: "test" }));

  running = await startConsole({ env });
  await page.goto(running.signInUrl);
  await page.getByRole("link", { name: "Timeline" }).click();
  for (const event of ["gateway:startup", "gateway:pre-restart", "session:auto-reset"])
    await expect(rows(page, event)).toHaveCount(1);

  const expected = witnessed();
  expect(new Set(expected.map(({ event }) => event))).toEqual(new Set(EVENTS));
  const recorded = (await history("--since", expected[0].time)).filter(({ kind }) => kind === "event");
  const identify = ({ time, event, sessionKey }) => `${time} ${event} ${sessionKey}`;
  expect(recorded.map(identify).sort()).toEqual(expected.map(identify).sort());
  for (const { event, runs } of recorded) {
    expect(runs, event).toContainEqual(
      expect.objectContaining({ hook: "witness", outcome: "ok", durationMs: expect.any(Number) }),
    );
  }

  const spool = read(gateway.home, ".openclaw/hookscope/spool/runs.jsonl");
  for (const secret of ["marmalade", gateway.token, "1:mock"]) expect(spool).not.toContain(secret);
});

test("each sample has the shape of the real event, and a test run finds the gateway's Node @slow", async () => {
  // One piece of OpenClaw emits both commands, and they share a sample.
  const alike = (event: string) => event.replace("command:reset", "command:new");
  const contextsOf = (event: string) =>
    witnessed().flatMap((it) => (alike(it.event) === alike(event) ? it.context : []));
  expect(EVENTS.flatMap((event) => shapeFaults(event, contextsOf(event)))).toEqual([]);

  const [{ id }] = await history("--event", "command:reset");
  const { stdout } = await runCli(["test", "twin-b", "--replay", String(id), "--json"], { env });
  expect(JSON.parse(stdout)).toMatchObject({
    outcome: "ok",
    messages: ["hello"],
    node: { source: process.platform === "linux" ? "gateway" : "path" },
  });
});

test("uninstalling leaves the config as it was", async ({ page }) => {
  await expect(card(page, "twin-a")).toContainText("Running", PATIENTLY);
  expect(await runCli(["recorder", "uninstall", "--yes"], { env })).toMatchObject({ code: 0 });
  expect(readFileSync(gateway.configPath, "utf8")).toBe(configBefore);
  await expect(card(page, "twin-a")).toContainText("Loaded", PATIENTLY);
});
