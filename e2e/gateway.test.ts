import { once } from "node:events";
import { appendFileSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import path from "node:path";
import { GatewayClient } from "@openclaw/gateway-client";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { askGateway, confirmOnce } from "@/server/openclaw/gateway/ask";
import { explainConnectError } from "@/server/openclaw/gateway/connect-errors";
import { linkGateway } from "@/server/openclaw/gateway/link";
import { startGateway } from "./support/gateway";
import { createHome, freePort, removeHomes } from "./support/home";
import { realOpenClaw } from "./support/programs";

const eventually = (read) => expect.poll(read, { timeout: 120_000 });
const applied = { state: "applied", reason: null };
const syntaxError = "Unexpected token '=>'";

const hook = (name, code) => ({
  [`.openclaw/hooks/${name}/HOOK.md`]: `---\nname: ${name}\nmetadata: {"openclaw":{"events":["command:new"]}}\n---\n`,
  [`.openclaw/hooks/${name}/handler.js`]: code,
});

function hooksConfig(switches) {
  const entries = Object.entries(switches).map(([name, enabled]) => [name, { enabled }]);
  return JSON.stringify({ internal: { entries: Object.fromEntries(entries) } });
}

function save(file, text) {
  writeFileSync(`${file}.new`, text);
  renameSync(`${file}.new`, file);
  return { savedAt: Date.now() };
}

describe("with no gateway", () => {
  test("it is down, and a change waits for the next start", async () => {
    const address = { url: `ws://127.0.0.1:${await freePort()}` };
    expect((await askGateway(address, "main")).connection.state).toBe("down");
    const write = vi.fn().mockResolvedValue(true);
    expect(await confirmOnce(address, write)).toEqual({
      state: "deferred",
      reason: expect.stringContaining("next starts"),
    });
    expect(write).toHaveBeenCalledOnce();
  });

  test.each([
    ["another program", (_, response) => response.writeHead(404).end(), "refused", "HTTP 404"],
    ["a program that hangs", () => {}, "down", "did not answer in time"],
  ])("%s on the port is named as that", async (_, respond, state, words) => {
    const server = createServer(respond).listen(0, "127.0.0.1");
    onTestFinished(() => server.close().closeAllConnections());
    await once(server, "listening");
    const { connection } = await askGateway({ url: `ws://127.0.0.1:${server.address().port}` }, "main");
    expect(connection).toEqual({ state, reason: expect.stringContaining(words) });
  });
});

// One gateway serves these in order, each from the state that the last one left.
describe.skipIf(!realOpenClaw())("with the real gateway", () => {
  let gateway, link, address, shown;
  const events = [];
  const logged = [];
  const switchHooks = (switches) =>
    save(path.join(gateway.home, ".openclaw/hooks.json5"), hooksConfig(switches));
  const editConfig = (from, to) =>
    save(gateway.configPath, readFileSync(gateway.configPath, "utf8").replace(from, to));
  const listed = (view, name) => view.hookLists.get("main")?.hooks.find((hook) => hook.name === name);

  beforeAll(async () => {
    const home = createHome({
      ...hook("broken", "export default ( => {"),
      ...hook("thrower", "export default () => { throw new Error('disk is full') }"),
      ".openclaw/hooks.json5": hooksConfig({ broken: true, thrower: true }),
    });
    const config = { hooks: { $include: "./hooks.json5" }, gateway: { reload: { mode: "hybrid" } } };
    gateway = await startGateway({ home, config });
    address = { url: gateway.url, token: "not-the-token" };
    link = linkGateway({
      address: () => address,
      agents: () => ["main", "nobody"],
      onChange: () => (shown = link.view()),
      onEvent: (event) => events.push(event),
      onLog: (entry) => logged.push(entry),
    });
  });

  afterAll(async () => {
    await link?.close();
    await gateway?.stop();
    removeHomes();
  });

  test("a wrong or missing token is refused with the fix, and without the token", async () => {
    await eventually(() => shown?.connection.state).toBe("refused");
    expect(shown.connection.reason).toMatch(/rejected the token.*gateway\.auth\.token/);
    expect(shown.connection.reason).not.toContain(address.token);
    expect((await askGateway({ url: gateway.url }, "main")).connection.reason).toContain("wants a token");
  });

  test("a protocol mismatch is named", async () => {
    const error = await new Promise((onConnectError) => {
      const { url, token } = gateway;
      const client = new GatewayClient({ url, token, minProtocol: 3, maxProtocol: 3, onConnectError });
      onTestFinished(() => client.stop());
      client.start();
    });
    expect(explainConnectError(error, address)).toEqual({
      state: "refused",
      cause: "protocol",
      reason: expect.stringContaining("protocol 4"),
    });
  });

  test("with the token corrected it connects, unpaired, and sees what start-up loaded", async () => {
    address = { url: gateway.url, token: gateway.token };
    await eventually(() => shown.configApplied).toBe(true);
    expect(shown).toMatchObject({
      connection: { state: "connected", version: "2026.9.6" },
      lastLoad: { via: "start", count: 1, failures: [{ hook: "broken", reason: syntaxError }] },
      refusal: null,
    });
    expect([...shown.hookLists.keys()]).toEqual(["main"]);
    expect(listed(shown, "thrower")).toMatchObject({ events: ["command:new"], enabledByConfig: true });
    expect(await askGateway(address, "main")).toEqual({
      ...shown,
      configApplied: null,
      processStart: expect.any(Number),
    });
    expect(await gateway.call("device.pair.list")).toMatchObject({ pending: [], paired: [] });
    expect(readdirSync(path.join(gateway.home, ".openclaw"))).not.toContain("identity");
  });

  test("a reset is an event, a patch is not, and a handler's error comes from the log", async () => {
    const [first, second] = ["agent:main:first", "agent:main:second"];
    await gateway.call("sessions.reset", { key: first, reason: "new" });
    await eventually(() => events).toHaveLength(1);
    await gateway.call("sessions.patch", { key: first, label: "First" });
    await gateway.call("sessions.reset", { key: second, reason: "reset" });
    await eventually(() => events).toMatchObject([
      { event: "command:new", sessionKey: first },
      { event: "command:reset", sessionKey: second },
    ]);
    await eventually(() => logged.at(-1)).toMatchObject({ kind: "hook-error", reason: "disk is full" });
  });

  test("a broken hook blocks a change to an included file, with the gateway's reason", async () => {
    const reason = `Failed to load hook broken: ${syntaxError}`;
    expect(await link.confirm(switchHooks({ broken: true, thrower: false }))).toEqual({
      state: "refused",
      reason,
    });
    expect(shown).toMatchObject({ configApplied: false, refusal: { reason }, lastLoad: { via: "start" } });
    expect(listed(shown, "thrower").enabledByConfig).toBe(true);
    expect((await askGateway(address, "main")).refusal).toEqual(shown.refusal);
  });

  test("putting the applied config back ends the refusal, though nothing is logged", async () => {
    expect(await link.confirm(switchHooks({ broken: true, thrower: true }))).toEqual(applied);
    expect(shown).toMatchObject({ configApplied: true, refusal: null, lastLoad: { via: "start" } });
    expect((await askGateway(address, "main")).refusal).toBeNull();
  });

  test("of two quick writes, the last decides", async () => {
    const first = link.confirm(switchHooks({ broken: true, thrower: false }));
    // Two renames within one turn of the gateway's event loop can leave its watcher deaf for good.
    await gateway.call("health");
    const second = link.confirm(switchHooks({ broken: false, thrower: false }));
    expect(await second).toEqual(applied);
    // On a slow machine the first has its own answer before the second is written.
    expect(["applied", "refused"]).toContain((await first).state);
    expect(shown.lastLoad.via).toBe("reload");
    expect(listed(shown, "broken").enabledByConfig).toBe(false);
  });

  test("a write straight after an applied one is not taken for applied", async () => {
    const verdict = await confirmOnce(address, () => switchHooks({ broken: true, thrower: false }));
    expect(verdict.state).toBe("refused");
    expect(await confirmOnce(address, () => switchHooks({ broken: false, thrower: false }))).toEqual(applied);
  });

  test("an invalid config is refused with the key at fault", async () => {
    const { state, reason } = await link.confirm(switchHooks({ broken: "yes" }));
    expect([state, reason]).toEqual([
      "refused",
      expect.stringContaining("hooks.internal.entries.broken.enabled"),
    ]);
  });

  test("the link follows a change that another program confirmed", async () => {
    expect(await confirmOnce(address, () => switchHooks({ broken: false, thrower: true }))).toEqual(applied);
    await eventually(() => listed(shown, "thrower").enabledByConfig).toBe(true);
    expect(shown).toMatchObject({ configApplied: true, refusal: null });
  });

  test("a reload of other settings is no load of hooks", async () => {
    const { lastLoad } = shown;
    expect(await link.confirm(editConfig('every: "0m"', 'every: "0h"'))).toEqual(applied);
    expect(shown.lastLoad).toEqual(lastLoad);
  });

  test("with reloading off, a change is deferred", async () => {
    await link.confirm(editConfig('"hybrid"', '"off"'));
    expect(await link.confirm(switchHooks({ broken: false, thrower: false }))).toEqual({
      state: "deferred",
      reason: expect.stringContaining("gateway.reload.mode"),
    });
    expect(shown.configApplied).toBe(false);
  });

  test("it says when the gateway is down, and recovers with the new process's evidence alone", async () => {
    await gateway.stop();
    await eventually(() => shown.connection.state).toBe("down");
    expect(shown).toMatchObject({ hookLists: new Map(), configApplied: null, lastLoad: null });
    expect((await link.confirm({ savedAt: Date.now() })).state).toBe("deferred");

    await gateway.start();
    await eventually(() => shown).toMatchObject({
      configApplied: true,
      lastLoad: { via: "start", count: 0, failures: [] },
    });
    expect(logged.filter(({ kind }) => kind === "started")).toHaveLength(2);
  });

  test("a start that has scrolled out of reach is unknown", async () => {
    appendFileSync(gateway.logFile, "{}\n".repeat(5001));
    expect(await askGateway(address, "main")).toMatchObject({
      connection: { state: "connected" },
      lastLoad: null,
    });
  });
});
