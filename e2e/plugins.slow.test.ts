import { readFileSync } from "node:fs";
import path from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { intent } from "@/lib/intent";
import { readInstall } from "@/server/openclaw/install";
import { catalogOf } from "@/server/openclaw/plugins/catalog";
import { readPlugins } from "@/server/openclaw/plugins/read";
import { startRuntime } from "@/server/openclaw/runtime";
import { startGateway } from "./support/gateway";
import { createHome, removeHomes } from "./support/home";
import { hookFiles, layOut } from "./support/layout";
import { installEnv, runOpenClaw } from "./support/openclaw";
import { bundleFiles, pluginFiles } from "./support/plugins";
import { realOpenClaw } from "./support/programs";

afterAll(removeHomes);

const EXT = ".openclaw/extensions";
const [ON, OFF] = [{ enabled: true }, { enabled: false }];

describe.runIf(realOpenClaw())("states agree with `openclaw plugins list`", () => {
  const files = {
    ...pluginFiles(`${EXT}/guard`),
    ...pluginFiles(`${EXT}/notes`, "", { kind: "memory" }),
    ...pluginFiles(`${EXT}/engine`, "", { kind: "context-engine" }),
    ...pluginFiles(`${EXT}/browser`),
    ...pluginFiles(".openclaw/workspace/.openclaw/extensions/local"),
    ...pluginFiles("dev/canvas"),
    ...pluginFiles("dev/single"),
    ...bundleFiles(`${EXT}/kit`),
    ...hookFiles(`${EXT}/kit/hooks/greet`),
  };
  const telegram = (enabled) => ({ channels: { telegram: { enabled, botToken: "1:mock" } } });

  test.each([
    ["defaults", { plugins: { load: { paths: ["~/dev/canvas", "~/dev/single/index.js"] } } }],
    ["the master switch", { plugins: { enabled: false, entries: { guard: ON } } }],
    [
      "an allowlist",
      {
        plugins: { allow: ["Guard", "local", "workboard", "openai"], entries: { kit: ON } },
        ...telegram(true),
      },
    ],
    [
      "a denylist and entries",
      {
        plugins: {
          deny: ["guard", "xai"],
          entries: { guard: ON, local: ON, workboard: ON, kit: OFF, "memory-core": OFF },
        },
        ...telegram(false),
      },
    ],
    [
      "slots",
      {
        plugins: {
          allow: ["kit"],
          slots: { memory: "notes", contextEngine: "engine" },
          entries: { telegram: ON },
        },
        ...telegram(true),
      },
    ],
  ])("%s", async (_name, config) => {
    const { home } = layOut({ files, config: { logging: { file: "~/openclaw.log" }, ...config } });
    const listed = await runOpenClaw(["plugins", "list", "--json"], { home });
    expect(listed.code, listed.stderr).toBe(0);
    const byId = (plugins) =>
      Object.fromEntries(plugins.map(({ id, origin, enabled }) => [id, `${origin} ${enabled}`]));
    const ours = catalogOf(await readInstall({ env: installEnv(home), cwd: home }));
    expect(ours.length).toBeGreaterThan(50);
    expect(byId(ours)).toEqual(byId(JSON.parse(listed.stdout).plugins));
  });
});

test.runIf(realOpenClaw())(
  "a real gateway applies a switch and its undo, and bears out the predictions",
  async () => {
    const TOOL = 'api.on("before_tool_call", () => {}, { priority: 50 });';
    const home = createHome({
      ...pluginFiles(
        `${EXT}/guard`,
        `${TOOL} api.on("llm_input", () => {}); api.registerHook("command:stop", () => {}, { name: "audit" });`,
      ),
      ...pluginFiles(`${EXT}/unnamed`, TOOL),
      ...pluginFiles(`${EXT}/dormant`, TOOL, { activation: undefined }),
      ...pluginFiles(`${EXT}/broken`, 'throw new Error("No database");'),
      ...bundleFiles(`${EXT}/kit`),
      ...hookFiles(`${EXT}/kit/hooks/greet`),
    });
    const config = {
      plugins: { entries: { guard: ON, dormant: ON, broken: ON } },
      hooks: { internal: { entries: { greet: ON } } },
    };
    const gateway = await startGateway({ home, config });
    const host = { env: gateway.env, cwd: home };
    const runtime = await startRuntime({
      key: "openclaw",
      host,
      dataDir: path.join(home, ".hookscope"),
      offline: false,
      readOnly: false,
      demo: null,
    });
    const { target, openClaw } = runtime;

    async function plugins() {
      const [survey, { hooks }] = [openClaw.survey(), await target.report()];
      const report = await readPlugins({
        survey,
        hooks,
        gateway: openClaw.gatewayView(),
        rpc: openClaw.rpc(),
        mask: String,
      });
      return Object.fromEntries(report.plugins.map((plugin) => [plugin.id, plugin]));
    }
    const soon = (read) => expect.poll(read, { timeout: 70_000, interval: 500 });
    async function apply(asked) {
      const { id } = await target.preview(intent.parse(asked));
      const saved = await target.save(intent.parse(asked), id);
      await soon(() => target.changes({ limit: 1 }).changes[0].status.state).not.toBe("saved");
      expect(target.changes({ limit: 1 }).changes[0].status).toEqual({ state: "applied", reason: null });
      return saved;
    }
    const listed = async () => (await gateway.call("hooks.status")).hooks.map(({ name }) => name);

    try {
      await soon(plugins).toMatchObject({
        guard: {
          state: "loaded",
          codeHooks: [{ id: "audit" }],
          problems: [{ code: "typed-hook-not-granted" }],
        },
        unnamed: { state: "idle", problems: [{ code: "plugin-not-started" }] },
        dormant: { state: "idle", problems: [{ code: "plugin-not-started" }] },
        broken: { state: "failed", problems: [{ message: expect.stringContaining("No database") }] },
      });
      expect(readFileSync(gateway.logFile, "utf8")).toMatch(/llm_input\\" blocked because/);

      // Its hook stays selected and is no longer found, which must not hold up the next reload.
      expect((await apply({ kind: "plugin", id: "kit", on: false })).preview).toMatchObject({
        stops: ["greet"],
        warnings: [],
      });
      expect(await listed()).not.toContain("greet");

      const before = readFileSync(gateway.configPath, "utf8");
      const { preview, change } = await apply({ kind: "plugin", id: "guard", on: false });
      expect(preview).toMatchObject({ stops: ["audit", "guard › before_tool_call"], restart: "none" });
      expect(await listed()).not.toContain("audit");
      await soon(plugins).toMatchObject({ guard: { state: "off" }, kit: { state: "off" } });

      await apply({ kind: "undo", change });
      expect(await listed()).toContain("audit");
      expect(readFileSync(gateway.configPath, "utf8")).toBe(before);
      await soon(plugins).toMatchObject({ guard: { state: "loaded" } });
    } finally {
      await runtime.close();
      await gateway.stop();
    }
  },
  300_000,
);
