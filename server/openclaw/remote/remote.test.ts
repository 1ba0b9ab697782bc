import { once } from "node:events";
import { existsSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import path from "node:path";
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { createHome, freePort, removeHomes, writeFiles } from "@/e2e/support/home";
import { hookFiles, layOut } from "@/e2e/support/layout";
import { newRemote } from "@/lib/remote";
import { Registry } from "@/server/registry";
import { openTimeline } from "@/server/timeline/timeline";
import { explainConnectError } from "../gateway/connect-errors";
import { hookEventOf } from "../gateway/replies";
import { startRuntime } from "../runtime";
import { OpenClawTarget } from "../target";
import { RemoteBook } from "./book";
import { remoteByConfig } from "./by-config";
import { signInAsDevice } from "./device";
import { RemoteFeed } from "./feed";
import { remoteOffers } from "./offers";
import { remoteFile } from "./places";

afterAll(removeHomes);

const SECRET = "planted-remote-secret";
const asked = (more = {}) => ({
  name: "Far",
  url: "wss://far.invalid/",
  auth: "token",
  secret: SECRET,
  ...more,
});
const add = (book, more) => book.add(newRemote.parse(asked(more)));

describe("the book", () => {
  test("keeps secrets from other users and from its list, and deletes them with the gateway", () => {
    const dataDir = createHome();
    const book = new RemoteBook(dataDir);
    expect(add(book)).toBe("openclaw:remote:far");
    signInAsDevice(book.find("far").address.remote.deviceFile, "operator.read");
    const stored = () =>
      readdirSync(`${dataDir}/remotes`, { recursive: true }).filter((it) => it.endsWith(".json"));
    expect(stored().map((file) => statSync(path.join(dataDir, "remotes", file)).mode & 0o777)).toEqual([
      0o600, 0o600,
    ]);
    expect(book.list()).toEqual([
      { key: "openclaw:remote:far", name: "far", url: "wss://far.invalid", note: "Token" },
    ]);

    add(book, { auth: "password", secret: "other" });
    expect(book.find("far").address).toMatchObject({ token: undefined, password: "other" });
    expect(() => add(book, { url: "wss://near.invalid" })).toThrow("Another gateway is named");
    book.remove("far");
    expect(stored()).toEqual([]);
  });

  test.each([
    `wss://me:${SECRET}@a.invalid`,
    `wss://a.invalid/?token=${SECRET}`,
    `wss://a.invalid/#token=${SECRET}`,
    `https://a.invalid/${SECRET}`,
    SECRET,
  ])("refuses %s without quoting it", (url) => {
    const { error } = newRemote.safeParse(asked({ url }));
    expect(error.issues.map(({ path }) => path)).toEqual([["url"]]);
    expect(error.message).not.toContain(SECRET);
  });

  test("takes plain ws:// beyond loopback only when told to", () => {
    const book = new RemoteBook(createHome());
    expect(() => add(book, { url: "ws://127.0.0.1.far.invalid" })).toThrow("not encrypted");
    add(book, { name: "a", url: "ws://far.invalid", acceptUnencrypted: true });
    add(book, { name: "b", url: "ws://[::1]:18789" });
    expect(book.list()).toHaveLength(2);
  });

  test("names a damaged file and a newer one, and quotes neither", () => {
    const dataDir = createHome();
    const book = new RemoteBook(dataDir);
    for (const name of ["a", "b", "c"]) add(book, { name });
    writeFileSync(remoteFile(dataDir, "a"), `{"token": "${SECRET}`);
    writeFileSync(remoteFile(dataDir, "b"), '{"format": 2}');
    expect(book.list().map(({ note }) => note)).toEqual([
      expect.stringMatching(/is damaged\. Remove the gateway in Settings, and add it again\.$/),
      expect.stringContaining("newer Hookscope"),
      "Token",
    ]);
  });
});

test("a device keeps its key, and uses its token only for the scopes that it was given", () => {
  const file = `${createHome()}/device.json`;
  const first = signInAsDevice(file, "operator.read").options;
  first.hostDeps.storeDeviceAuthToken({ token: "issued", scopes: ["operator.read"] });
  const again = signInAsDevice(file, "operator.read");
  expect(again.options).toMatchObject({ deviceIdentity: first.deviceIdentity, deviceToken: "issued" });
  expect(signInAsDevice(file, "operator.admin").options).not.toHaveProperty("deviceToken");
  again.forgetToken();
  expect(signInAsDevice(file, "operator.read").options).not.toHaveProperty("deviceToken");
});

test("a newer release's device key is not replaced", () => {
  const file = `${createHome({ "device.json": '{ "format": 2 }' })}/device.json`;
  expect(() => signInAsDevice(file, "operator.read")).toThrow("newer Hookscope");
});

test("a pairing request's id goes into the command only if it is a plain id", () => {
  const address = { url: "wss://far.invalid", remote: {} };
  const explain = (requestId) =>
    explainConnectError({ details: { code: "PAIRING_REQUIRED", requestId } }, address);
  expect(explain("3f-9a").reason).toContain("`openclaw devices approve 3f-9a`");
  expect(explain("3f; echo").reason).toContain("`openclaw devices list`");
});

test("two consoles that read one spool, and resume it, store each event once", async () => {
  const timeline = await openTimeline({ dataDir: createHome(), target: "far" });
  onTestFinished(() => timeline.close());
  const line = (number) =>
    JSON.stringify({
      format: 1,
      type: "event",
      boot: "b",
      time: Date.now(),
      number,
      version: 1,
      event: "command:new",
      sessionKey: `s${number}`,
      context: {},
      omitted: {},
      runs: [],
    });
  const spool = [1, 2, 3].map(line);
  let missed = false;
  const session = {
    async ask(_, { cursor = "0" }) {
      const lines = spool.slice(Number(cursor), Number(cursor) + 2);
      const end = Number(cursor) + lines.length;
      return { lines, cursor: String(end), more: end < spool.length, missed };
    },
  };
  const read = () => new RemoteFeed(timeline, { mask: (text) => text }, () => {}).readSpool(session);
  const rows = async () =>
    (await timeline.page({ limit: 20 })).events.map((it) => it.sessionKey ?? it.event).sort();

  await Promise.all([read(), read()]);
  expect(await rows()).toEqual(["s1", "s2", "s3"]);
  await timeline.clear();
  spool.push(line(4));
  missed = true;
  await Promise.all([read(), read()]);
  expect(await rows()).toEqual(["events missed", "s4"]);
});

describe("a feed", () => {
  async function feeding() {
    const timeline = await openTimeline({ dataDir: createHome(), target: "far" });
    onTestFinished(() => timeline.close());
    return { timeline, start: () => new RemoteFeed(timeline, { mask: (text) => text }, () => {}) };
  }

  test("stops at a page that promises more and does not move", async () => {
    const page = { lines: [], cursor: "stuck", more: true, missed: false };
    const ask = vi.fn(async () => (ask.mock.calls.length < 10 ? page : null));
    await (await feeding()).start().readSpool({ ask });
    expect(ask).toHaveBeenCalledTimes(2);
  });

  test("keeps log entries of one millisecond, and brings back none that was cleared", async () => {
    const { timeline, start } = await feeding();
    const time = Date.now();
    async function hearLog() {
      const feed = start();
      for (const hook of ["a", "b"]) feed.onLog({ time, kind: "load-failed", hook, reason: "no" });
      await feed.close();
      return (await timeline.page({ limit: 20 })).events;
    }
    expect(await hearLog()).toHaveLength(2);
    await timeline.clear();
    expect(await hearLog()).toEqual([]);
  });

  test("is told of no event at a time that the history cannot show", () => {
    const at = (ts) =>
      hookEventOf({ event: "sessions.changed", payload: { reason: "new", sessionKey: "s", ts } });
    expect([at(1.7e12)?.time, at(1.7e18)]).toEqual([1.7e12, null]);
  });
});

test("a gateway that was removed is not signed in to again, though no page has asked since", async () => {
  const gateway = createServer((socket) => socket.destroy()).listen(0, "127.0.0.1");
  await once(gateway, "listening");
  const dataDir = createHome();
  const book = new RemoteBook(dataDir);
  add(book, { url: `ws://127.0.0.1:${gateway.address().port}` });
  const { deviceFile } = book.find("far").address.remote;
  const runtime = await remoteOffers({ dataDir, offline: false })[0].start({});
  onTestFinished(async () => {
    await runtime.close();
    gateway.close();
  });
  await runtime.remoteGateway.refresh();
  expect(existsSync(deviceFile)).toBe(true);
  const [unseen] = (await runtime.target.report()).problems;
  await expect(runtime.target.eventMap([])).rejects.toThrow(unseen.message);

  book.remove("far");
  await runtime.remoteGateway.refresh();
  expect(runtime.target.status().connection.reason).toContain("has been removed");
  expect(existsSync(deviceFile)).toBe(false);
});

test("in remote mode, a token that is mended in `.env` needs no restart", () => {
  const { home, host } = layOut({
    config: { gateway: { mode: "remote", remote: { url: "wss://far.invalid", token: "${FAR_TOKEN}" } } },
    files: { ".openclaw/.env": "FAR_TOKEN=old" },
  });
  const find = remoteByConfig(host, `${home}/data`);
  expect(find().address.token).toBe("old");
  writeFiles(home, { ".openclaw/.env": "FAR_TOKEN=mended" });
  expect(find().address.token).toBe("mended");
});

test("a start that fails closes its history", async () => {
  const { home, host } = layOut({ config: {} });
  let close;
  const reread = vi.spyOn(OpenClawTarget.prototype, "reread").mockImplementation(function () {
    close = vi.spyOn(this.options.timeline, "close");
    throw new Error("unreadable");
  });
  onTestFinished(() => reread.mockRestore());
  await expect(startRuntime({ host, dataDir: `${home}/data`, offline: true })).rejects.toThrow("unreadable");
  expect(close).toHaveBeenCalledOnce();
});

describe("among the targets", () => {
  function serve(offers) {
    const found = [{ program: { id: "openclaw", name: "OpenClaw" }, site: { offers: async () => offers() } }];
    const registry = new Registry({ found, defaultKey: "openclaw", readOnly: false, demo: null });
    onTestFinished(() => registry.close());
    return registry;
  }

  test("a gateway that does not answer counts as a problem, and one that is removed is closed", async () => {
    const dataDir = createHome();
    const book = new RemoteBook(dataDir);
    const key = add(book, { url: `ws://127.0.0.1:${await freePort()}` });
    const registry = serve(() => remoteOffers({ dataDir, offline: false }));
    const { target, targets, timeline } = await registry.open(key);
    await expect.poll(() => target.status().connection.state).toBe("down");
    expect(await targets()).toMatchObject([{ key, attention: 1, outage: "Unreachable" }]);
    await expect(target.preview({ kind: "switch", ids: ["a"], on: true })).rejects.toThrow(
      "No gateway answers",
    );

    const close = vi.spyOn(timeline, "close");
    book.remove("far");
    await expect(registry.open(key)).rejects.toThrow("There is no target");
    expect(close).toHaveBeenCalledOnce();
  });

  test("`gateway.mode` decides whether an install's own hooks are shown, also while it is open", async () => {
    const { home, host } = layOut({ files: hookFiles(".openclaw/hooks/local") });
    const write = (gateway) => writeFiles(home, { ".openclaw/openclaw.json": JSON.stringify({ gateway }) });
    const setup = { host, dataDir: `${home}/data`, offline: true };
    const registry = serve(() => [
      { key: "openclaw", start: (options) => startRuntime({ ...setup, ...options }) },
    ]);
    const look = async () => {
      const { target } = await registry.open(null);
      return [target.status().label, (await target.report()).hooks.some(({ id }) => id === "local")];
    };

    write({ mode: "remote", remote: { url: "wss://far.invalid", token: SECRET } });
    expect(await look()).toEqual(["OpenClaw · far.invalid", false]);
    write({ mode: "local" });
    expect(await look()).toEqual(["OpenClaw · default", true]);
    write({ mode: "remote" });
    await expect.poll(look, { timeout: 20_000 }).toEqual(["OpenClaw · remote", false]);
  });
});
