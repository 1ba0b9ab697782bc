import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { removeHomes, writeFiles } from "@/e2e/support/home";
import { hookFiles } from "@/e2e/support/layout";
import { bundleFiles, pluginFiles } from "@/e2e/support/plugins";
import { realOpenClaw } from "@/e2e/support/programs";
import { workbench } from "@/e2e/support/workbench";
import { searchPlugins } from "@/lib/plugins";
import { offlineView } from "../gateway/offline";
import { rpcOf } from "../gateway/rpc";
import { pluginConsequences } from "./consequences";
import { readPlugins, readTypedHooks } from "./read";
import { TYPED_HOOKS } from "./typed-table";

afterAll(removeHomes);

const EXT = ".openclaw/extensions";
const GUARD = 'api.on("before_tool_call", () => {}, { priority: 50 });';
const ON = { enabled: true };
const guard = (body = GUARD, manifest = {}) => pluginFiles(`${EXT}/guard`, body, manifest);
const held = (plugin, name, priority = 0) => ({ plugin, name, priority, untraced: null });

/** With `health`, a gateway is answering. */
function vantage(survey, { health, typedHooks, loadedAt, hookLists = new Map() } = {}) {
  const gateway = {
    ...offlineView({ state: "none", reason: "" }),
    hookLists,
    lastLoad: loadedAt ? { via: "reload", time: loadedAt } : null,
    recorder: typedHooks ? { typedHooks } : null,
  };
  const rpc = health ? rpcOf({ health: () => ({ ts: 1000, plugins: health }) }) : null;
  return { survey, gateway, rpc, mask: survey?.install.mask ?? String, hooks: [] };
}

async function look(files, plugins = { entries: { guard: ON } }, gateway?) {
  const bench = workbench({ files, config: { plugins, env: { vars: { API_KEY: "planted-secret-value" } } } });
  const report = await readPlugins(vantage(await bench.look(), gateway));
  return { ...report, ...bench, guard: report.plugins.find(({ id }) => id === "guard") };
}

test.runIf(realOpenClaw())(
  "the table has the real release's typed hooks, grants and synchronous ones",
  () => {
    const dist = path.join(realOpenClaw().packageDir, "dist");
    const source = readdirSync(dist)
      .filter((name) => /^hooks-[\w-]{8}\.mjs$/.test(name))
      .map((name) => readFileSync(path.join(dist, name), "utf8"))
      .find((text) => text.includes("const pluginHookNameSet"));
    const setOf = (name) =>
      JSON.parse(new RegExp(`const ${name} = .*?(\\[[^\\]]+\\])`).exec(source)[1]).sort();
    const ours = (admits) =>
      [...TYPED_HOOKS.values()]
        .filter(admits)
        .map(({ name }) => name)
        .sort();

    expect(ours(() => true)).toEqual(setOf("pluginHookNameSet"));
    expect(ours(({ needs }) => needs?.includes("allowConversationAccess"))).toEqual(
      setOf("conversationHookNameSet"),
    );
    expect(ours(({ needs }) => needs?.includes("allowPromptInjection"))).toEqual(
      setOf("promptInjectionHookNameSet"),
    );
    const sync = [...source.matchAll(/runSync\w*\("(\w+)"/g)].map(([, name]) => name).sort();
    expect(ours(({ runs }) => runs === "sync")).toEqual(sync);
  },
);

describe("from files alone", () => {
  test("hooks are read from TypeScript and its imports, and nothing is run", async () => {
    const {
      guard: row,
      home,
      unknown,
    } = await look({
      ...guard(),
      [`${EXT}/guard/index.js`]: `import fs from "node:fs"; import "./src/more.js";
        fs.writeFileSync(new URL("ran", import.meta.url), "");
        // api.on("session_end", () => {});
        export default (api) => { ${GUARD} socket.on("close", () => {}); };`,
      [`${EXT}/guard/src/more.ts`]: `\uFEFF// 한국어\r\nexport function more(api: Api) {\r
        api.on("message_sent", () => {}, { priority: -5 } as const);\r
        api.on("after_tool_call", () => {}, { priority: api.pluginConfig.rank });\r
        api.registerHook(["command:new"], () => {}, { name: "인사" }); }`,
    });
    expect(
      row.typedHooks.map(({ name, priority, source, place }) => [name, priority, source, place.line]),
    ).toEqual([
      ["before_tool_call", 50, "code", 4],
      ["message_sent", -5, "code", 3],
      ["after_tool_call", null, "code", 4],
    ]);
    expect(row).toMatchObject({ state: "enabled", source: "files", origin: "global", problems: [] });
    expect(row.codeHooks).toMatchObject([{ name: "인사", events: ["command:new"], id: null }]);
    expect(searchPlugins([row], "인사 TOOL")).toEqual([row]);
    expect(existsSync(path.join(home, EXT, "guard/ran"))).toBe(false);
    expect(unknown.join(" ")).toMatch(/load errors, are unknown.*read from each plugin/);
  });

  test("an edit of the code is seen", async () => {
    const bench = await look(guard());
    writeFiles(bench.home, {
      [`${EXT}/guard/index.js`]: 'export default (api) => api.on("session_end", f);',
    });
    const { plugins } = await readPlugins(vantage(await bench.look()));
    expect(plugins[0].typedHooks).toMatchObject([{ name: "session_end" }]);
  });

  test.each([
    ["nested", `x = ${"[".repeat(20_000)}${"]".repeat(20_000)};`],
    ["chained", `x${".y".repeat(50_000)}();`],
  ])("code that is %s too deeply to read costs only its own file", async (_, generated) => {
    const { guard: row } = await look({
      ...guard(`require("./generated.js"); ${GUARD}`),
      [`${EXT}/guard/generated.js`]: `/* api.on */ ${generated}`,
    });
    expect(row.typedHooks).toMatchObject([{ name: "before_tool_call" }]);
  });

  test("a plugin may have hooks in code unless all of it was read and has none", async () => {
    const bench = await look({ ...guard('require("./more.js");'), [`${EXT}/guard/more.js`]: "" });
    const mayWith = async (text) => {
      writeFiles(bench.home, { [`${EXT}/guard/more.js`]: text });
      return (await bench.look()).problems.some(({ code }) => code === "plugin-hooks-unknown");
    };
    expect(await mayWith("api.registerHook();")).toBe(true);
    expect(await mayWith("api.on();")).toBe(false);
    expect(await mayWith(" ".repeat(2 ** 20 + 1))).toBe(true);
  });

  const CHAT = guard('api.on("llm_input", () => {});');
  const granted = (hooks) => ({ entries: { guard: { ...ON, hooks } } });
  test.each([
    [["plugin-manifest"], { ...guard(), [`${EXT}/guard/openclaw.plugin.json`]: "{ id: " }],
    [["plugin-manifest"], guard(GUARD, { configSchema: undefined })],
    [["plugin-not-started"], guard(), {}],
    [["plugin-not-started"], guard(GUARD, { activation: undefined })],
    [["typed-hook-not-granted"], CHAT],
    [[], CHAT, granted({ allowConversationAccess: true })],
    [["unknown-typed-hook"], guard('api.on("before_toolcall", () => {});')],
    [["typed-hook-as-event"], guard('api.registerHook("before_tool_call", () => {}, { name: "a" });')],
    [["plugin-shadowed"], { ...guard(), ...pluginFiles("dev/guard") }, { load: { paths: ["~/dev"] } }],
    [[], guard("this is not ( JavaScript api.on")],
  ])("finds %j", async (codes, files, plugins?) => {
    expect((await look(files, plugins)).guard.problems.map(({ code }) => code)).toEqual(codes);
  });

  test("an entry for no plugin is named, once the bundled ones are known", async () => {
    const pack = {
      "pkg/package.json": '{"name":"openclaw","version":"2026.9.6"}',
      ...pluginFiles("pkg/dist/extensions/memory-core"),
    };
    const problemsWith = async (env) => {
      const bench = workbench({
        files: { ...guard(), ...pack },
        config: { plugins: { entries: { gaurd: ON } } },
        env,
      });
      return (await readPlugins(vantage(await bench.look()))).problems;
    };
    expect(await problemsWith({})).toEqual([]);
    expect(await problemsWith({ HOOKSCOPE_OPENCLAW: "~/pkg" })).toMatchObject([{ code: "plugin-not-found" }]);
  });
});

describe("with a gateway", () => {
  const OFF = { entries: { guard: { enabled: false } } };
  const FAILED = { loaded: [], errors: [{ id: "guard", error: "bad key planted-secret-value" }] };
  test.each([
    ["loaded", undefined, { health: { loaded: ["guard"] } }],
    ["idle", undefined, { health: { loaded: [] } }],
    ["failed", undefined, { health: FAILED }],
    ["still-loaded", OFF, { health: { loaded: ["guard"] } }],
    // The snapshot is from before the reload.
    ["off", OFF, { health: { loaded: ["guard"] }, loadedAt: 2000 }],
    ["enabled", undefined, { health: { loaded: [] }, loadedAt: 2000 }],
    ["loaded", undefined, { health: FAILED, loadedAt: 2000, typedHooks: [held("guard", "llm_input")] }],
  ])("a plugin is %s", async (state, plugins, gateway) => {
    const { guard: row } = await look(guard(), plugins, gateway);
    expect(row.state).toBe(state);
    expect(JSON.stringify(row)).not.toContain("planted-secret-value");
  });

  test("an error hides a password that the config does not have", async () => {
    const health = { loaded: [], errors: [{ id: "db", error: "No route to postgres://me:hunter2@db/x" }] };
    const { plugins } = await readPlugins(vantage(null, { health }));
    expect(plugins[0].problems[0].message).toBe("No route to ••••••");
  });

  test("the recorder's word replaces the code's", async () => {
    const typedHooks = [held("guard", "before_tool_call", 7)];
    const { guard: row } = await look(guard(`${GUARD} if (x) api.on("session_end", f);`), undefined, {
      health: { loaded: ["guard"] },
      typedHooks,
    });
    expect(row.typedHooks).toMatchObject([
      { priority: 7, source: "recorder", idle: null },
      { name: "session_end", source: "code", idle: expect.stringContaining("not registered") },
    ]);
  });

  test("hooks in code are read from the code only while the gateway lists no hooks", async () => {
    const files = guard('api.registerHook("command", f, { name: "audit" });');
    const bench = workbench({ files, config: { plugins: { entries: { guard: ON } } } });
    const heard = { ...(await bench.look()), heardGateway: true };
    async function codeHooks(hookLists) {
      const { plugins } = await readPlugins(vantage(heard, { health: { loaded: ["guard"] }, hookLists }));
      return plugins.find(({ id }) => id === "guard").codeHooks;
    }
    expect(await codeHooks(new Map())).toMatchObject([{ name: "audit", source: "code" }]);
    expect(await codeHooks(new Map([["main", { hooks: [] }]]))).toEqual([]);
  });

  test("with no files, plugins come from the gateway, and listeners are in the order in which they run", async () => {
    const typedHooks = [
      ["z", 0],
      ["a", 0],
      ["m", 9],
    ].map(([id, rank]) => held(id, "before_tool_call", rank));
    const hookLists = new Map([
      ["main", { hooks: [{ name: "h", pluginId: "kit", events: [], filePath: "/k/HOOK.md" }] }],
    ]);
    const remote = vantage(null, { health: FAILED, typedHooks, hookLists });
    const { plugins } = await readPlugins(remote);
    expect(plugins.map(({ id }) => id)).toEqual(["guard", "a", "kit", "m", "z"]);
    expect(plugins[2]).toMatchObject({ folderHooks: [{ id: "h" }], locked: expect.any(String) });

    const stray = { id: "s", name: "s", events: [{ name: "before_tool_call" }] };
    const { hooks } = await readTypedHooks({ ...remote, hooks: [stray] });
    expect(hooks.find(({ name }) => name === "before_tool_call")).toMatchObject({
      listeners: [{ plugin: "m" }, { plugin: "z" }, { plugin: "a" }],
      strays: [{ id: "s" }],
    });
  });
});

describe("a switch", () => {
  const turn = (id, on) => ({ kind: "plugin", id, on });
  const KIT = { ...bundleFiles(`${EXT}/kit`), ...hookFiles(`${EXT}/kit/hooks/greet`) };
  const OPEN = { internal: ON };

  test("names the hooks that stop, keeps comments, and is undone to the byte", async () => {
    const config = `{\r\n  // 주석\r\n  plugins: { entries: { Guard: { enabled: true } } }, // mine\r\n}\r\n`;
    const bench = workbench({
      config,
      files: guard(`${GUARD} api.registerHook("command", f, { name: "audit" });`),
    });
    const { preview, change } = await bench.save(turn("guard", false));
    expect(preview).toMatchObject({ stops: ["audit", "guard › before_tool_call"], restart: "none" });
    expect(preview.notes[0]).toContain("will be let through");
    expect(bench.read()).toBe(config.replace("true", "false"));

    const undone = await bench.save({ kind: "undo", change });
    expect(undone.preview.starts).toEqual(preview.stops);
    expect(bench.read()).toBe(config);
  });

  test("stops what the recorder sees, also of a plugin that the files do not expect to run", async () => {
    const bench = workbench({ files: guard(), config: {} });
    const before = await bench.look();
    await bench.save(turn("guard", false));
    const after = await bench.look();
    expect(pluginConsequences(before, after).stops).toEqual([]);
    expect(pluginConsequences(before, after, [held("guard", "llm_input")]).stops).toEqual([
      "guard › llm_input",
    ]);
  });

  test("clears the denylist, joins the allowlist and takes the slot", async () => {
    const memory = (id) => pluginFiles(`${EXT}/${id}`, 'api.on("session_end", f);', { kind: "memory" });
    const bench = workbench({
      files: { ...memory("old"), ...memory("new") },
      config: { plugins: { allow: ["old"], deny: ["NEW", "x"], slots: { memory: "old" } } },
    });
    const { preview } = await bench.save(turn("new", true));
    expect(JSON.parse(bench.read()).plugins).toEqual({
      allow: ["old", "new"],
      deny: ["x"],
      slots: { memory: "new" },
      entries: { new: ON },
    });
    expect(preview).toMatchObject({ starts: ["new › session_end"], stops: ["old › session_end"] });
    expect(preview.notes).toContain("The memory slot passes from `old` to `new`.");
  });

  test("starts a bundle's folder hooks, or says that the hooks' allowlist holds them back", async () => {
    const plan = async (hooks) => {
      const config = { hooks, plugins: { entries: { kit: { enabled: false } } } };
      return (await workbench({ files: KIT, config }).plan(turn("kit", true))).preview;
    };
    expect(await plan(OPEN)).toMatchObject({ starts: ["greet"], warnings: [] });
    const listed = await plan({ internal: { entries: { "boot-md": ON } } });
    expect(listed).toMatchObject({ starts: [], notes: [expect.stringContaining("still have to turn on")] });
  });

  test("says that a selected hook's entry outlives its plugin", async () => {
    const bench = workbench({ files: KIT, config: { hooks: { internal: { entries: { greet: ON } } } } });
    const { preview } = await bench.plan(turn("kit", false));
    expect(preview).toMatchObject({
      stops: ["greet"],
      warnings: [],
      notes: [expect.stringContaining("still asks for `greet`")],
    });
  });

  test("shows the hook that a bundle was hiding, and warns of a broken one that would block reloads", async () => {
    const hiding = workbench({
      files: { ...KIT, ...hookFiles(`${EXT}/kit/hooks/boot-md`) },
      config: { hooks: OPEN },
    });
    expect((await hiding.plan(turn("kit", false))).preview).toMatchObject({
      starts: ["boot-md"],
      stops: ["boot-md", "greet"],
    });

    const broken = workbench({
      files: { ...KIT, ...hookFiles(`${EXT}/kit/hooks/bad`, {}, "export default (") },
      config: { hooks: OPEN, plugins: { deny: ["kit"] } },
    });
    expect((await broken.plan(turn("kit", true))).preview.warnings[0]).toMatch(
      /refuse this change until `bad`/,
    );
  });

  test.each([
    [/Did you mean `guard`/, "guart", guard(), {}],
    [/keeps every plugin off/, "guard", guard(), { plugins: { enabled: false } }],
    [
      /channels.irc.enabled/,
      "guard",
      guard("", { channels: ["irc"] }),
      { channels: { irc: { enabled: false } } },
    ],
    [/needs `url`/, "guard", guard("", { configSchema: { required: ["url"] } }), {}],
    [/meaning of its own/, "__proto__", guard("", { id: "__proto__" }), {}],
    [/Settings/, "hookscope-recorder", pluginFiles(`${EXT}/hookscope-recorder`), {}],
  ])("is refused: %s", async (reason, id, files, config) => {
    await expect(workbench({ files, config }).plan(turn(id, true))).rejects.toThrow(reason);
  });
});
