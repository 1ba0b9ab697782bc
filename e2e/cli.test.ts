import { appendFileSync, chmodSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { afterAll, describe, expect, test } from "vitest";
import { runCli } from "./support/cli";
import { createHome, removeHomes, writeFiles } from "./support/home";
import { hookFiles, layOut } from "./support/layout";

afterAll(removeHomes);

const CONFIG = `{
  // mine
  agents: { entries: { main: { default: true }, writer: {} } },
  hooks: { internal: { entries: { good: { enabled: true }, needy: { enabled: false } } } },
}
`;

function install(layout = {}) {
  const files = {
    ...hookFiles(".openclaw/hooks/good"),
    ...hookFiles(".openclaw/hooks/needy", { requires: { env: ["NEEDED"] } }),
    ...hookFiles(".openclaw/hooks/broken", {}, "export default ("),
    ...hookFiles(".openclaw/workspace-writer/hooks/drafts"),
    ...layout.files,
  };
  const { home, host, configFile } = layOut({ config: CONFIG, ...layout, files });
  const run = (args, input) => runCli([...args.split(" "), "--offline"], { ...host, input });
  const json = async (args) => JSON.parse((await run(`${args} --json`)).stdout);
  return { home, configFile, run, json, config: () => readFileSync(configFile, "utf8") };
}

const names = ({ hooks }) => hooks.map(({ name }) => name);

describe("reports", () => {
  test("list adds the prediction and the problems to OpenClaw's fields", async () => {
    const list = await install().json("list");
    const byName = Object.fromEntries(list.hooks.map((hook) => [hook.name, hook]));
    expect(byName.good).toMatchObject({ id: "good", loadable: true, willLoad: true, problems: [] });
    expect(byName.broken).toMatchObject({
      loadable: true,
      willLoad: false,
      problems: [{ code: "handler-syntax" }, {}],
    });
    expect(list.problems).toContainEqual(
      expect.objectContaining({ code: "other-workspace", hook: "drafts" }),
    );
  });

  test("list narrows by --eligible and by --agent", async () => {
    const { json, run } = install();
    expect(names(await json("list --eligible"))).not.toContain("needy");
    expect(names(await json("list --agent writer"))).toContain("drafts");
    expect(await run("list --agent nobody")).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("main, writer"),
    });
  });

  test("text from a HOOK.md cannot drive the terminal", async () => {
    const files = {
      ".openclaw/hooks/good/HOOK.md": '---\nname: "g\\e[2Jood"\ndescription: "\\e]0;x\\a"\n---\n',
    };
    const { stdout } = await install({ files }).run("list --verbose");
    expect(stdout).toContain("[2Jood");
    expect(stdout).not.toContain("\u001b");
  });

  test("info shows the ladder, and suggests a name", async () => {
    const { run } = install();
    expect((await run("info good")).stdout).toMatch(
      /Will load[^]*Enabled .*openclaw\.json:4[^]*Loaded .*\(predicted\)/,
    );
    expect(await run("info boot-mb")).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("`boot-md`?"),
    });
  });

  test("check fails only for a hook that is meant to run", async () => {
    expect((await install().run("check")).code).toBe(0);
    const failing = install({ config: CONFIG.replace("false", "true") });
    expect(await failing.run("check")).toMatchObject({ code: 1, stdout: expect.stringContaining("NEEDED") });
    expect(await failing.json("check")).toMatchObject({ ok: false, failing: ["needy"] });
  });

  test("a broken config gives its line, in JSON too", async () => {
    const { run, json } = install({ config: "{\n  hooks: oops\n}" });
    expect(await run("list")).toMatchObject({ code: 1, stderr: expect.stringContaining("openclaw.json:2") });
    expect(await json("list")).toMatchObject({
      hooks: [],
      problems: [{ code: "config-syntax", place: { line: 2 } }],
    });
  });

  test("--profile reads that profile", async () => {
    const { json } = install({ files: hookFiles(".openclaw-work/hooks/at-work") });
    expect(names(await json("list --profile work")).slice(5)).toEqual(["at-work"]);
    expect(await json("check --profile wrok")).toMatchObject({ ok: false, error: { code: "not-found" } });
  });

  test("list loads nothing of the server", async () => {
    const { host } = layOut({ config: {} });
    const { stderr } = await runCli(["list", "--offline"], {
      env: { ...host.env, NODE_DEBUG: "esm,module" },
    });
    expect(stderr).toMatch(/dist\/list-/);
    expect(stderr).not.toMatch(/node_modules\/(next|react)|dist\/(serve|session|history)-/);
  });
});

describe("enable and disable", () => {
  test("ask first, and write only on a yes", async () => {
    const { run, config, configFile } = install();
    chmodSync(configFile, 0o640);
    expect(await run("disable good --dry-run")).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/^\+.*good: { enabled: false }/m),
    });
    expect((await run("disable good")).code).toBe(1);
    expect((await run("disable good", "n\n")).code).toBe(1);
    expect(config()).toBe(CONFIG);

    expect((await run("disable good", "y\n")).code).toBe(0);
    expect(config()).toBe(CONFIG.replace("good: { enabled: true }", "good: { enabled: false }"));
    expect((await run("enable good --yes")).code).toBe(0);
    expect(config()).toBe(CONFIG);
    expect(statSync(configFile).mode & 0o777).toBe(0o640);
  });

  test.each([
    ["a hook that cannot import", "enable broken --yes", {}, /handler\.js/],
    ...["disable good", "delete good", "copy boot-md", "pack install ./pack"].map((command) => [
      `${command} under --read-only`,
      `${command} --yes --read-only`,
      {},
      /--read-only/,
    ]),
    [
      "a read-only config",
      "disable good --yes",
      { OPENCLAW_CONFIG_READONLY: "1" },
      /OPENCLAW_CONFIG_READONLY/,
    ],
    ["Nix mode", "disable good --yes", { OPENCLAW_NIX_MODE: "1" }, /OPENCLAW_NIX_MODE/],
  ])("refuse %s", async (_, args, env, reason) => {
    const { run, config } = install({ env });
    expect(await run(args)).toMatchObject({ code: 1, stderr: expect.stringMatching(reason) });
    expect(config()).toBe(CONFIG);
  });
});

test("changes lists what was done here and outside, and undo takes back one change alone", async () => {
  const { run, json, config, configFile } = install();
  await run("disable good --yes");
  await run("enable boot-md --yes");
  writeFileSync(
    configFile,
    config().replace("needy: { enabled: false }", 'needy: { enabled: false, env: { NEEDED: "hunter2" } }'),
  );

  const { changes } = await json("changes");
  expect(changes.map(({ id, source, hooks }) => [id, source, hooks])).toEqual([
    [3, "outside", ["needy"]],
    [2, "cli", ["boot-md"]],
    [1, "cli", ["good"]],
  ]);
  expect((await run("changes")).stdout).toMatch(/NEEDED: "••••••"/);

  expect((await run("undo 1")).code).toBe(1);
  expect(await run("undo 1 --yes")).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/Saved as change (\d+); `hookscope undo \1` takes it back/),
  });
  expect(await run("undo 1 --yes")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("undone already"),
  });
  expect((await run("undo --yes")).stdout).toContain("Undo: Turn `boot-md` on");
  expect(config()).toBe(CONFIG.replace("enabled: false", 'enabled: false, env: { NEEDED: "hunter2" }'));
  expect(await run("undo --yes")).toMatchObject({ code: 1, stderr: expect.stringContaining("no change") });
});

test("undo passes over a change that an edit by hand has taken back", async () => {
  const { run, config, configFile } = install();
  await run("enable boot-md --yes");
  const between = config();
  await run("disable good --yes");
  writeFileSync(configFile, between);
  await run("undo --yes");
  expect(config()).toBe(CONFIG);
});

test("events reads what is new in the log with no server, and keeps it", async () => {
  const { home, run } = install({ config: { logging: { file: "~/gateway.log" } } });
  const line = (second, action) =>
    `${JSON.stringify({ timestamp: `2026-03-02T09:00:0${second}.000Z`, action, sessionKey: "agent:main:main" })}\n`;
  const events = async (flags = "") =>
    (await run(`events --json${flags}`)).stdout
      .trim()
      .split("\n")
      .map((it) => JSON.parse(it));

  writeFiles(home, { ".openclaw/logs/commands.log": line(1, "new") });
  expect(await events()).toMatchObject([
    {
      event: "command:new",
      sessionKey: "agent:main:main",
      runs: [{ hook: "command-logger", outcome: "ok" }],
    },
  ]);
  writeFiles(home, { ".openclaw/logs/commands.log": "" });
  appendFileSync(`${home}/.openclaw/logs/commands.log`, line(2, "stop"));
  expect((await events()).map(({ event }) => event)).toEqual(["log gap", "command:stop", "command:new"]);
  expect(await events(" --limit 1")).toHaveLength(1);
  const filters =
    " --event command --hook command-logger --outcome ok --agent MAIN --agent other --session agent:main:main" +
    " --search logger --since 2026-03-02T09:00:00Z --until 2026-03-02T09:00:02Z";
  expect(await events(filters)).toMatchObject([{ event: "command:new" }]);
});

test("gateway names the hook that blocks reloads, from files alone", async () => {
  const { run } = install({ config: "{ hooks: { internal: { entries: { broken: { enabled: true } } } } }" });
  expect((await run("gateway")).stdout).toMatch(/^Blocks reloads +broken/m);
});

test("the demo's reports tell of the runs in its spool", async () => {
  const demo = async (...args) =>
    JSON.parse((await runCli([...args, "--demo", "--json"], { env: { HOME: createHome() } })).stdout);
  const withCode = (name, code) =>
    expect.objectContaining({ name, problems: expect.arrayContaining([expect.objectContaining({ code })]) });
  const [list, check, info] = await Promise.all([demo("list"), demo("check"), demo("info", "archive-chat")]);

  const troubled = expect.arrayContaining([
    withCode("archive-chat", "failing"),
    withCode("recall-notes", "slow"),
  ]);
  expect([list.hooks, check.hooks]).toEqual([troubled, troubled]);
  expect(check.failing).not.toContain("archive-chat");
  expect(info).toMatchObject({
    verdict: "failing",
    problems: [{ code: "failing" }, { code: "misses-auto-reset" }],
  });
});
