import { once } from "node:events";
import { createServer, type AddressInfo } from "node:net";
import { afterAll, afterEach, expect, onTestFinished, test, vi } from "vitest";
import { removeHomes } from "@/e2e/support/home";
import { hookFiles, layOut, type Layout } from "@/e2e/support/layout";
import { Registry } from "@/server/registry";
import { gatewayAddress } from "./address";
import { setUp } from "./cli/setup";
import { readConfig } from "./config/read";
import { locate } from "./locate";
import { localProfiles } from "./profiles";
import { openClaw } from "./program";
// Loaded here, or a test would spend its time limit on that.
import "./glance";
import "./runtime";

afterAll(removeHomes);
afterEach(() => vi.unstubAllEnvs());

const profile = (name: string, config: object = {}) => ({
  [`.openclaw-${name}/openclaw.json`]: JSON.stringify(config),
});

function enter(layout: Layout) {
  const { home, host } = layOut(layout);
  for (const [name, value] of Object.entries(host.env)) vi.stubEnv(name, value);
  vi.stubEnv("HOOKSCOPE_HOME", `${home}/data`);
  return home;
}

test("backups and folders that are no install are left out", () => {
  const names = [
    "work",
    "golden",
    "backup",
    "work-old",
    "bak2",
    "2026-09-01",
    "pre_20260901",
    "a.b",
    "default",
  ];
  const files = Object.assign(
    { ".openclaw-empty/notes.txt": "", ".openclaw-file": "" },
    ...names.map((name) => profile(name)),
  ) as Layout["files"];
  const { host } = layOut({ config: {}, files });
  expect(localProfiles(host).map(({ name }) => name)).toEqual(["default", "golden", "work"]);
});

test("what was set for the first install does not reach another", () => {
  const { home, host } = layOut({
    config: { gateway: { port: 30001 } },
    files: {
      ...profile("work", { gateway: { port: 30002 } }),
      ".openclaw-work/.env": "OPENCLAW_GATEWAY_TOKEN=own",
    },
    env: {
      OPENCLAW_PROFILE: "first",
      OPENCLAW_STATE_DIR: "~/first",
      OPENCLAW_CONFIG_PATH: "~/first.json",
      OPENCLAW_WORKSPACE_DIR: "/first",
      OPENCLAW_GATEWAY_PORT: "30000",
      OPENCLAW_GATEWAY_TOKEN: "first",
      OPENCLAW_GATEWAY_PASSWORD: "first",
    },
  });
  const seen = localProfiles(host).map((it) => {
    const { configFile, defaultWorkspace } = locate(it.host);
    const { url, token, password } = gatewayAddress(readConfig(it.host));
    return [configFile, defaultWorkspace, url, token, password];
  });
  expect(seen).toEqual([
    [
      `${home}/.openclaw/openclaw.json`,
      `${home}/.openclaw/workspace`,
      "ws://127.0.0.1:30001",
      undefined,
      undefined,
    ],
    [
      `${home}/.openclaw-work/openclaw.json`,
      `${home}/.openclaw-work/workspace`,
      "ws://127.0.0.1:30002",
      "own",
      undefined,
    ],
  ]);
});

test("with only named profiles the console takes the first, and a command does not guess among several", async () => {
  const home = enter({ files: { ...profile("work"), ...profile("lab") } });
  const site = openClaw.locate({});
  expect(site).toMatchObject({ isInstalled: true, dir: `${home}/.openclaw-lab` });
  expect(await site.offers()).toMatchObject([
    { key: "openclaw", alias: "openclaw:lab", detail: "lab" },
    { key: "openclaw:work", detail: "work" },
  ]);
  await expect(setUp({})).rejects.toThrow("`--profile`: lab, work.");

  const sole = enter({ files: profile("work") });
  expect(locate((await setUp({})).host).stateDir).toBe(`${sole}/.openclaw-work`);
});

test("a profile's problems are counted with no connection to its gateway, which opening it makes", async () => {
  let connections = 0;
  const gateway = createServer((socket) => {
    connections++;
    socket.destroy();
  }).listen(0, "127.0.0.1");
  await once(gateway, "listening");
  const config = {
    gateway: { port: (gateway.address() as AddressInfo).port },
    hooks: { internal: { enabled: true } },
  };
  enter({
    config: {},
    files: {
      ...profile("work", config),
      ...hookFiles(".openclaw-work/hooks/broken", {}, "export default ("),
      ".openclaw-torn/openclaw.json": "{",
    },
  });
  const others = (await openClaw.locate({}).offers()).slice(1);
  const found = [{ program: openClaw, site: { offers: () => Promise.resolve(others) } }];
  const registry = new Registry({ found, defaultKey: "openclaw:torn", readOnly: false, demo: null });
  onTestFinished(async () => {
    await registry.close();
    gateway.close();
  });

  const { targets } = await registry.open(null);
  const counts = async () => (await targets()).map(({ attention }) => attention);
  await expect.poll(counts, { timeout: 20_000 }).not.toContain(null);
  const glanced = await counts();
  expect(glanced[0]).toBe(1);
  expect(glanced[1]).toBeGreaterThan(0);
  expect(connections).toBe(0);

  await registry.open("openclaw:work");
  expect(await counts()).toEqual(glanced);
  await expect.poll(() => connections, { timeout: 20_000 }).toBeGreaterThan(0);
}, 60_000);
