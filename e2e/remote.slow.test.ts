import { readFileSync } from "node:fs";
import JSON5 from "json5";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { asAdmin } from "@/server/openclaw/gateway/control";
import { RemoteBook } from "@/server/openclaw/remote/book";
import { startRemoteRuntime } from "@/server/openclaw/remote/runtime";
import { startForwardingProxy } from "./support/forwarding-proxy";
import { startGateway } from "./support/gateway";
import { createHome, removeHomes } from "./support/home";
import { realOpenClaw } from "./support/programs";

const PASSWORD = "correct horse 电池";
const SECRET = "planted-entry-value";
const eventually = (read) => expect.poll(read, { timeout: 60_000, interval: 200 });

const hookFiles = (name, handler) => ({
  [`.openclaw/hooks/${name}/HOOK.md`]: `---\nname: ${name}\nmetadata: {"openclaw": {"events": ["command:new"]}}\n---\n`,
  [`.openclaw/hooks/${name}/handler.js`]: handler,
});

// One gateway serves these in order, each from the state that the last one left.
describe.skipIf(!realOpenClaw())("a gateway behind a proxy, with a password and no recorder", () => {
  let gateway, proxy, dataDir, book, runtime;

  const call = (method, params = {}) =>
    asAdmin(
      () => ({ address: { url: gateway.url, password: PASSWORD }, mask: (text) => text }),
      60_000,
      (session) => session.request(method, params),
    );
  const approve = (reason) =>
    call("device.pair.approve", { requestId: /openclaw devices approve ([\w-]+)/.exec(reason)[1] });
  const add = (secret) => book.add({ name: "far", url: proxy.url, auth: "password", secret });
  const connection = () => runtime.target.status().connection;
  const entries = () => JSON5.parse(readFileSync(gateway.configPath, "utf8")).hooks.internal.entries;
  const verdicts = async () =>
    Object.fromEntries((await runtime.target.report()).hooks.map(({ id, verdict }) => [id, verdict]));
  const reviewed = async (intent) => runtime.target.save(intent, (await runtime.target.preview(intent)).id);
  const rows = async () => (await runtime.timeline.page({ limit: 100 })).events;

  async function open() {
    await runtime?.close();
    const find = () => book.find("far");
    runtime = await startRemoteRuntime(find(), find, { key: "far", dataDir, demo: null });
  }

  beforeAll(async () => {
    const home = createHome({
      ...hookFiles("api-token", "export default () => {};"),
      ...hookFiles("greet", "export default () => {};"),
      ...hookFiles("broken", 'import "./absent.js";\nexport default () => {};'),
    });
    gateway = await startGateway({
      home,
      config: {
        gateway: {
          auth: { mode: "password", password: PASSWORD, token: undefined },
          trustedProxies: ["127.0.0.1"],
        },
        hooks: { internal: { entries: { "api-token": { enabled: true, env: { API_KEY: SECRET } } } } },
      },
    });
    proxy = await startForwardingProxy(gateway.port);
    dataDir = createHome();
    book = new RemoteBook(dataDir);
  });

  afterAll(async () => {
    await runtime?.close();
    proxy?.stop();
    await gateway?.stop();
    removeHomes();
  });

  test("a wrong password is named, and the right one leads to pairing, which completes by itself", async () => {
    add("not the password");
    await open();
    await eventually(() => connection().reason).toContain("rejected the password");
    add(PASSWORD);
    await eventually(connection).toMatchObject({ awaitsApproval: true });
    await approve(connection().reason);
    await eventually(verdicts).toMatchObject({ "api-token": "loaded", greet: "off" });
  });

  test("a switch is reviewed, needs its scope approved, and keeps secrets and the other hooks", async () => {
    const intent = { kind: "switch", ids: ["greet"], on: true };
    expect(await runtime.target.save(intent)).toMatchObject({ outcome: "ask" });
    const { message } = await reviewed(intent).catch((error) => error);
    expect(message).toContain("operator.admin");
    await approve(message);

    await eventually(() => runtime.target.preview(intent).catch(() => null)).not.toBeNull();
    expect(await reviewed(intent)).toMatchObject({ outcome: "saved" });
    expect(entries()).toEqual({
      "api-token": { enabled: true, env: { API_KEY: SECRET } },
      greet: { enabled: true },
    });
    await eventually(verdicts).toMatchObject({ "api-token": "loaded", greet: "loaded" });
  });

  test("an event shows with the hooks that were due", async () => {
    await call("sessions.reset", { key: "agent:main:far", reason: "new" });
    await eventually(
      async () => (await rows()).find(({ event }) => event === "command:new")?.runs,
    ).toMatchObject([
      { hook: "api-token", outcome: "expected" },
      { hook: "greet", outcome: "expected" },
    ]);
  });

  test("a switch that the gateway refuses is taken back", async () => {
    const before = entries();
    await expect(reviewed({ kind: "switch", ids: ["broken"], on: true })).rejects.toThrow(
      /refused this change.*absent\.js.*put the switches back/s,
    );
    expect(entries()).toEqual(before);
    expect(runtime.target.changes({ limit: 2 }).changes).toMatchObject([
      { undoes: 2, status: { state: "applied" } },
      { id: 2, undoneBy: 3, status: { state: "refused" } },
    ]);
    await eventually(verdicts).toMatchObject({ greet: "loaded", broken: "off" });
  });

  test("the device token alone signs in again, no row is doubled, and undo is exact", async () => {
    // One refused change may fail more than one reload, so the gateway's log says how many rows are due.
    async function expectRowPerFailure() {
      const { lines } = await call("logs.tail", { limit: 5000, maxBytes: 1_000_000 });
      const logged = lines.filter((line) => line.includes("config reload failed"));
      expect(logged).not.toEqual([]);
      await eventually(async () => (await rows()).filter(({ failed }) => failed)).toHaveLength(logged.length);
    }
    await expectRowPerFailure();
    add("");
    await open();
    await eventually(verdicts).toMatchObject({ greet: "loaded" });
    await reviewed({ kind: "undo", change: 1 });
    expect(Object.keys(entries())).toEqual(["api-token"]);
    await expectRowPerFailure();
  });

  test("a device that was removed asks to be paired again", async () => {
    add(PASSWORD);
    const { paired } = await call("device.pair.list");
    await call("device.pair.remove", {
      deviceId: paired.find((it) => it.displayName === "Hookscope").deviceId,
    });
    await open();
    await eventually(connection).toMatchObject({ awaitsApproval: true });
  });
});
