import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { afterAll, afterEach, describe, expect, test, vi } from "vitest";
import { removeHomes } from "@/e2e/support/home";
import { hookFiles, layOut } from "@/e2e/support/layout";
import { offlineView } from "../gateway/offline";
import { Restarts, SHUTDOWN_LIMIT_MS, START_LIMIT_MS } from "../gateway/restart";
import { GatewayRpc, rpcOf } from "../gateway/rpc";
import { restartOffer, restartService } from "../gateway/service";
import { readInstall } from "../install";
import { NEWEST, rulesOf } from "../releases/rules";
import { survey } from "../survey";
import { describeAccess } from "./access";
import { listChannels } from "./channels";
import recorded from "./fixtures/replies-2026.9.6.json";
import { readHealth } from "./health";
import { hookLines, readLog } from "./log";
import { readOverview } from "./overview";
import { describeSessionRules } from "./resets";
import { listSessions } from "./sessions";

afterAll(removeHomes);
afterEach(() => vi.useRealTimers());

const SECRET = "a-very-secret-token";
const DOWN = { state: "down", reason: "No gateway answers." };
const UP = { state: "connected", version: "2026.9.6" };

async function fromFiles(config, files = {}) {
  const { home, host } = layOut({ config, files });
  const install = await readInstall(host);
  return {
    home,
    survey: survey(install, null),
    view: offlineView(DOWN),
    rpc: null,
    url: null,
    mask: install.mask,
  };
}

function fromRpc(replies = {}, view = {}, version = "2026.9.6") {
  const usual = Object.entries(recorded).map(([method, reply]) => [method, () => reply]);
  return {
    survey: null,
    view: { ...offlineView(DOWN), connection: UP, configApplied: true, processStart: 5, ...view },
    rpc: rpcOf({ ...Object.fromEntries(usual), ...replies }, { server: { version } }),
    url: `wss://me:${SECRET}@gateway.example/?token=${SECRET}`,
    mask: (text) => text.replaceAll(SECRET, "•"),
  };
}

const logLine = (subsystem, message, logLevelName = "INFO") =>
  JSON.stringify({
    1: message,
    _meta: { name: JSON.stringify({ subsystem }), logLevelName, date: "2026-03-02T09:00:00.000Z" },
  });

test("with the gateway down, files name the hook that blocks reloads, the agents and the log", async () => {
  const sources = await fromFiles(
    {
      gateway: { bind: 7, auth: { token: SECRET } },
      logging: { file: "~/gateway.log" },
      tools: { profile: "coding" },
      agents: { entries: { main: { default: true }, Ops: { tools: { profile: "minimal" } } } },
      channels: { defaults: {}, telegram: {}, slack: { enabled: false } },
      hooks: { internal: { entries: { a: { enabled: true } } } },
    },
    {
      ...hookFiles(".openclaw/hooks/a"),
      ".openclaw/hooks/a/handler.js": "export default (",
      ...hookFiles(".openclaw/workspace-ops/hooks/b"),
      "gateway.log": `\uFEFF${logLine("internal-hooks", `Hook error [command:new]: 열쇠 ${SECRET}`, "ERROR")}\r\n{"cut`,
    },
  );
  const overview = await readOverview(sources);
  expect(overview).toMatchObject({
    startedAt: null,
    controlUi: null,
    config: { label: "Unknown", blockers: [{ id: "a" }] },
    agents: {
      rows: [
        { id: "main", toolProfile: "coding", hooksLoad: true, hookCount: 0 },
        { id: "ops", toolProfile: "minimal", hooksLoad: false, hookCount: 1 },
      ],
    },
  });
  expect(overview.paths.at(-1)).toMatchObject({ label: "Log", why: "Set by `logging.file`" });
  expect((await listChannels(sources)).rows.map(({ id, state }) => [id, state])).toEqual([
    ["telegram", "In the config"],
    ["slack", "Off"],
  ]);
  const log = await readLog(sources);
  expect(log.rows).toMatchObject([{ level: "error", text: expect.stringContaining("열쇠") }]);
  expect(JSON.stringify([overview, log])).not.toContain(SECRET);
});

test("a real gateway's replies are enough, and its link holds no secret", async () => {
  const sources = fromRpc();
  expect(await readOverview(sources)).toMatchObject({
    problems: [],
    release: { value: "2026.9.6", note: undefined },
    startedAt: 5,
    access: [{ value: "local" }, { value: "loopback" }, { value: "Token" }],
    config: { label: "In force" },
    agents: { rows: [{ id: "main", hooksLoad: true, toolProfile: "full" }] },
    controlUi: "https://gateway.example",
  });
  expect(await readHealth(sources)).toMatchObject({ value: "Healthy" });
  expect((await listChannels(sources)).rows).toMatchObject([{ label: "Telegram", state: "Connected" }]);
});

test("a refused config, an untested release and a failed plugin are each named", async () => {
  const health = () => ({ ok: true, plugins: { errors: [{}] } });
  const refusal = { time: 1, reason: `No ${SECRET}` };
  const sources = fromRpc({ health }, { configApplied: false, refusal }, "2026.11.1");
  expect(await readOverview(sources)).toMatchObject({
    config: { label: "Refused", note: "No •" },
    release: { note: expect.stringContaining("Untested") },
  });
  expect(await readHealth(sources)).toMatchObject({ value: "Degraded", note: "1 plugin failed to load." });
});

test("a method that fails, is absent or answers oddly empties only its own part", async () => {
  const sources = fromRpc({ "agents.list": () => Promise.reject(new Error(SECRET)), health: () => "fine" });
  expect(await readOverview(sources)).toMatchObject({
    agents: { rows: [], gap: "`agents.list` failed: •" },
    config: { label: "In force" },
  });
  expect(await readHealth(sources)).toMatchObject({ value: "Unknown" });
  expect(await readLog(sources)).toEqual({ rows: [], gap: "This gateway has no `logs.tail`." });
});

test("an answer is shared until an event outdates it", async () => {
  const [request, onFrame, onNews] = [vi.fn(() => Promise.resolve(1)), vi.fn(), vi.fn()];
  const rpc = new GatewayRpc({ methods: null, request, onFrame }, onNews);
  const askBoth = () =>
    Promise.all(["sessions.list", "skills.status"].map((it) => rpc.ask(it, {}, { safeParse: () => ({}) })));
  await askBoth();
  onFrame.mock.calls[0][0]({ event: "tick" });
  onFrame.mock.calls[0][0]({ event: "skills.changed" });
  await askBoth();
  expect(request.mock.calls.map(([method]) => method)).toEqual([
    "sessions.list",
    "skills.status",
    "skills.status",
  ]);
  expect(onNews).toHaveBeenCalledOnce();
});

test("sessions are bounded, and searched in the timeline when the gateway cannot list them", async () => {
  const keys = Array.from({ length: 60 }, (_, n) => `agent:main:telegram:direct:${n}`);
  const live = fromRpc({
    "sessions.list": ({ limit }) => ({ sessions: keys.slice(0, limit).map((key) => ({ key })) }),
  });
  expect(await listSessions(live, "", vi.fn())).toMatchObject({
    rows: { length: 50 },
    hasMore: true,
    gap: null,
  });
  expect(await listSessions(fromRpc(), "TELEGRAM 59", () => Promise.resolve(keys))).toMatchObject({
    rows: [{ title: "Telegram DM 59" }],
    hasMore: false,
  });
});

test.each([
  [{ bind: "lan", auth: { mode: "none" } }, true],
  [{ bind: "custom", customBindHost: "192.0.2.1", auth: { mode: "none" } }, true],
  [{ tailscale: { mode: "serve" }, auth: { mode: "none" } }, true],
  [{ bind: "custom", customBindHost: "127.0.0.1", auth: { mode: "none" } }, false],
  [{ auth: { mode: "none" } }, false],
  [{ bind: "lan", auth: { token: true } }, false],
  [{ bind: "lan", auth: { mode: "trusted-proxy" } }, false],
])("%j is exposed with no auth: %s", (gateway, isExposed) => {
  expect(describeAccess(gateway).problems.map(({ code }) => code)).toEqual(
    isExposed ? ["gateway-exposed"] : [],
  );
});

const DAILY = "daily at 04:00 on the gateway's clock";

test.each([
  [{}, []],
  [{ reset: {} }, [`All sessions: ${DAILY}`]],
  [{ reset: { mode: "idle" } }, []],
  [{ reset: { mode: "none", idleMinutes: 5 } }, []],
  [{ reset: { idleMinutes: 5 } }, [`All sessions: ${DAILY}, or after 5 idle minutes`]],
  [{ reset: { mode: "none" }, resetByType: { group: {} } }, [`Groups: ${DAILY}`, "Others: never"]],
  [
    { reset: { mode: "idle", idleMinutes: 9 }, resetByType: { direct: {} }, resetByChannel: { slack: {} } },
    [`Slack: ${DAILY}`, "DMs: after 9 idle minutes", "Others: after 9 idle minutes"],
  ],
])("session:auto-reset under %j", (session, cases) => {
  expect(describeSessionRules(session, NEWEST).resets.at(-1).cases).toEqual(cases);
});

test("an older release ends sessions daily, with no event", () => {
  expect(describeSessionRules({}, rulesOf("2026.7.35")).resets.at(-1)).toMatchObject({
    cases: [],
    note: expect.stringContaining(DAILY),
  });
});

test("the log keeps hooks and the life cycle, newest first and bounded", () => {
  const lines = [
    logLine("gateway", "gateway ready"),
    logLine("gateway", "agent model: m"),
    logLine("gateway/ws", "res ✓ hooks.status 60ms"),
    logLine("channels/telegram", "webhook set"),
    logLine("hooks:loader", "\u001b[31mFailed\u001b[0m"),
  ];
  expect(hookLines(lines, String).map(({ text }) => text)).toEqual(["Failed", "gateway ready"]);
  expect(hookLines(Array(300).fill(lines[0]), String)).toHaveLength(200);
});

test("a secret that the config does not have is hidden by its shape, in the log and a channel's error", async () => {
  const lastError = "No route to https://me:hunter2@chat.example/";
  const sources = fromRpc({
    "channels.status": () => ({ channelAccounts: { irc: [{ lastError }] } }),
    "logs.tail": () => ({ file: "gateway.log", cursor: 0, lines: [logLine("hooks", lastError)] }),
  });
  expect((await listChannels(sources)).rows).toMatchObject([{ error: "No route to ••••••" }]);
  expect((await readLog(sources)).rows).toMatchObject([{ text: "No route to ••••••" }]);
});

describe("a restart", () => {
  function watched({ connection = UP, way = "rpc", ...options } = {}) {
    const restarts = new Restarts({
      connection: () => connection,
      offer: () => ({ way }),
      request: () => Promise.resolve({ isDeferred: false }),
      onChange() {},
      ...options,
    });
    function after(next) {
      connection = next;
      restarts.follow();
      return restarts.state().progress;
    }
    return { restarts, after };
  }

  test("is followed through shutdown, waiting and start-up", async () => {
    const { restarts, after } = watched();
    await expect(restarts.start("command")).rejects.toThrow("has changed");
    await restarts.start("rpc");
    await expect(restarts.start("rpc")).rejects.toThrow("under way");
    const connecting = { state: "connecting" };
    const steps = [UP, connecting, DOWN, connecting, UP, DOWN].map((it) => after(it).step);
    expect(steps).toEqual(["shutdown", "waiting", "waiting", "start-up", "back", "back"]);
  });

  test.each([
    [UP, SHUTDOWN_LIMIT_MS, "has not shut down"],
    [DOWN, START_LIMIT_MS, "has not come back"],
  ])("that stays at %j says so, until the gateway is back", async (connection, limit, words) => {
    vi.useFakeTimers();
    const { restarts, after } = watched();
    await restarts.start("rpc");
    after(connection);
    vi.advanceTimersByTime(limit);
    expect(restarts.state().progress.trouble).toContain(words);
    after(DOWN);
    expect(after(UP)).toMatchObject({ step: "back", trouble: null });
  });

  test("that is refused leaves nothing to follow, and a failed command gives its words", async () => {
    const fail = () => Promise.reject(new Error("No."));
    const asked = watched({ request: fail }).restarts;
    await expect(asked.start("rpc")).rejects.toThrow("No.");
    expect(asked.state().progress).toBeNull();

    const run = watched({ connection: DOWN, way: "command", runCommand: fail }).restarts;
    await run.start("command");
    await expect.poll(() => run.state().progress.trouble).toBe("No.");
  });

  test("of a gateway that refuses the console is called unconfirmed", async () => {
    const connection = { state: "refused", reason: "Wrong token." };
    const { restarts } = watched({ connection, way: "command", runCommand: () => Promise.resolve() });
    await restarts.start("command");
    await expect.poll(() => restarts.state().progress.trouble).toContain("cannot be confirmed");
  });

  test.each([
    [{ ok: true, result: "restarted" }, null],
    [{ ok: true, result: "not-loaded" }, "No gateway service is installed"],
    [{ ok: false, error: `Bad ${SECRET}` }, /failed\. Bad (?!a-very)/],
  ])("by a command that answers %j", async (reply, refusal) => {
    const script = `import fs from "node:fs";
      fs.writeFileSync(process.env.HOME + "/args", process.argv.slice(2).join(" "));
      console.log(JSON.stringify(${JSON.stringify(reply)}, null, 2));
      process.exitCode = ${reply.ok ? 0 : 1};`;
    const { home, host } = layOut({
      config: { gateway: { auth: { token: SECRET } } },
      files: {
        "stand-in/package.json": '{"name":"openclaw","version":"2026.9.6"}',
        "stand-in/openclaw.mjs": script,
      },
    });
    const env = { ...host.env, HOOKSCOPE_OPENCLAW: `${home}/stand-in`, PATH: dirname(process.execPath) };
    const install = await readInstall({ ...host, env });
    const offer = (...state) => restartOffer(survey(install, null), ...state);
    expect(offer(DOWN, null)).toEqual({ way: "command" });
    expect(offer(UP, rpcOf({ "gateway.restart.request": vi.fn() }))).toEqual({ way: "rpc" });
    expect(offer({ state: "none", reason: "Offline." }, null)).toEqual({ unavailable: "Offline." });

    if (refusal) await expect(restartService(install)).rejects.toThrow(refusal);
    else await restartService(install);
    expect(readFileSync(`${home}/args`, "utf8")).toBe("gateway restart --json");
  });
});
