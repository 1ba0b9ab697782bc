import { readdirSync, rmSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { claudeFixture, command, PROJECT, settingsWith, USER } from "./claude-code/fixtures/install";
import { claudeCode } from "./claude-code/program";
// Loaded here, or the first test would spend its time limit on that.
import "./claude-code/runtime";
import { Registry } from "./registry";

const soon = (read) => expect.poll(read, { timeout: 20_000 });

function serve(contents = {}, before = []) {
  const fixture = claudeFixture({
    ".claude.json": { projects: { "<home>/app": {}, "<home>/other": {}, "<home>/deleted": {} } },
    "other/.claude/settings.json": settingsWith("Stop", undefined, command("echo other")),
    "unknown/.claude/settings.json": {},
    ...contents,
  });
  vi.stubEnv("HOME", fixture.home);
  vi.stubEnv("CLAUDE_CONFIG_DIR", undefined);
  vi.stubEnv("HOOKSCOPE_HOME", fixture.dataDir);
  const found = [...before, { program: claudeCode, site: claudeCode.locate({ project: fixture.project }) }];
  const registry = new Registry({ found, defaultKey: "claude-code", readOnly: false, demo: null });
  onTestFinished(async () => {
    await registry.close();
    vi.unstubAllEnvs();
  });
  return { ...fixture, registry, other: `claude-code:${fixture.home}/other` };
}

test("a target starts once, when it is first asked for, under any of its keys", async () => {
  const { registry, project, other } = serve();
  const [first, second] = await Promise.all([registry.open(null), registry.open(`claude-code:${project}`)]);
  expect(second.target).toBe(first.target);
  expect(await first.targets()).toMatchObject([
    { key: "claude-code", label: "Claude Code", detail: "~/app", attention: expect.any(Number) },
    { key: other, detail: "~/other", attention: null },
  ]);

  const { target } = await registry.open(other);
  expect(target.status().key).toBe(other);
  expect((await target.report()).hooks).toMatchObject([{ action: { text: "echo other" } }]);
  expect((await first.target.report()).hooks).toEqual([]);
  expect((await first.targets())[1].attention).toEqual(expect.any(Number));
});

test("a project that is not open gets the count that opening it gives", async () => {
  const { registry, other } = serve({
    "other/.claude/settings.json": settingsWith("PreToolUse", "bash", command("echo wrong case")),
    ".claude.json": { projects: { "<home>/other": { hasTrustDialogAccepted: true } } },
  });
  const { targets } = await registry.open(null);
  const counts = async () => (await targets()).map(({ attention }) => attention);
  expect(await counts()).toEqual([0, null]);
  await soon(counts).toEqual([0, 1]);
  await registry.open(other);
  expect(await counts()).toEqual([0, 1]);
});

test("a program that is not shown records, also beside one that cannot start, into one history", async () => {
  const offer = { key: "openclaw", detail: "default", start: () => Promise.reject(new Error("No.")) };
  const broken = { program: { id: "openclaw", name: "OpenClaw" }, site: { offers: async () => [offer] } };
  const { registry, write, home, project, other } = serve({}, [broken]);
  const told = vi.spyOn(console, "error").mockImplementation(() => undefined);
  onTestFinished(() => told.mockRestore());
  write({ ".claude/hookscope/spool/event-1": `${project}\0{"session_id":"s","hook_event_name":"Stop"}\0` });

  await registry.startRecording();
  expect(told).toHaveBeenCalledWith("OpenClaw's events are not being read. No.");
  await soon(() => readdirSync(`${home}/.claude/hookscope/spool`)).toEqual([]);

  const [first, second] = [await registry.open(null), await registry.open(other)];
  expect(second.timeline).toBe(first.timeline);
  expect((await second.timeline.page({ limit: 5 })).events).toMatchObject([{ event: "Stop" }]);
  await soon(async () => (await first.targets())[0].attention).toBe(1);
});

test("only a folder that is offered can be opened, and only while it is there", async () => {
  const { registry, home, other } = serve();
  for (const key of ["openclaw", "nonsense", `claude-code:${home}/unknown`, `claude-code:${home}/deleted`])
    await expect(registry.open(key), key).rejects.toMatchObject({ code: "not-found" });

  await registry.open(other);
  rmSync(`${home}/other`, { recursive: true });
  await expect(registry.open(other)).rejects.toThrow("`~/other` has been moved or deleted");
  expect(await registry.available()).toMatchObject([{ key: "claude-code" }]);
});

test("a start that fails is tried again by the next request", async () => {
  const start = vi.fn().mockRejectedValueOnce(new Error("Not yet."));
  const offer = { key: "openclaw", detail: "default", start };
  const flaky = { program: { id: "openclaw", name: "OpenClaw" }, site: { offers: async () => [offer] } };
  const { registry, project } = serve({}, [flaky]);
  await expect(registry.open("openclaw")).rejects.toThrow("Not yet.");

  const [working] = await claudeCode.locate({ project }).offers();
  start.mockImplementation(working.start);
  expect((await registry.open("openclaw")).target.status().program).toBe("claude-code");
});

test("a verdict follows new settings, the script that they call, and a switch in another project", async () => {
  const { registry, write, other } = serve({
    ".claude.json": { projects: { "<home>": { hasTrustDialogAccepted: true }, "<home>/other": {} } },
  });
  const { target } = await registry.open(null);
  const hooks = async () => (await target.report()).hooks;

  write({
    [PROJECT]: settingsWith("SessionStart", undefined, command('sh "$CLAUDE_PROJECT_DIR/bin/hello.sh"')),
  });
  await soon(hooks).toMatchObject([{ needsAttention: true }]);
  write({ "app/bin/hello.sh": "echo hello\n" });
  await soon(hooks).toMatchObject([{ verdict: "will-load" }]);

  write({ [USER]: settingsWith("SessionEnd", undefined, command("echo bye")) });
  await soon(hooks).toHaveLength(2);
  const { id } = (await hooks()).find(({ source }) => source === "User");
  await (await registry.open(other)).target.save({ kind: "switch", ids: [id], on: false });
  await soon(async () => (await hooks()).find((hook) => hook.id === id)).toMatchObject({
    on: false,
    parked: true,
  });
});
