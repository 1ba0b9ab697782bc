import { afterAll, describe, expect, test } from "vitest";
import { removeHomes } from "@/e2e/support/home";
import { HANDLER, hookFiles, layOut } from "@/e2e/support/layout";
import { readInstall } from "../install";
import { survey } from "../survey";

afterAll(removeHomes);

const HOOK = ".openclaw/hooks/a";
const internal = (settings, rest = {}) => ({ hooks: { internal: settings }, ...rest });
const entries = (byKey, rest) => internal({ entries: byKey }, rest);
const ON = entries({ a: { enabled: true } });
const withMetadata = (openclaw, config = ON, handler = HANDLER) => ({
  files: hookFiles(HOOK, openclaw, handler),
  config,
});
const withHookMd = (text) => ({ files: { ...hookFiles(HOOK), [`${HOOK}/HOOK.md`]: text }, config: ON });
const withFrontmatter = (lines) => withHookMd(`---\n${lines}\n---\n`);
const EVENTS = '{"openclaw":{"events":["command:new"]}}';
const inCp949 = (text) => Buffer.from(text.replace("메모", "\xB8\xDE\xB8\xF0"), "latin1");
const bootstrap = (paths, files = {}, symlinks = {}) => ({
  config: entries({ "bootstrap-extra-files": { paths } }),
  files,
  symlinks,
});

async function problemsOf(layout) {
  const result = survey(await readInstall(layOut(layout).host), null);
  return [
    ...result.problems,
    ...result.hooks.flatMap((hook) => hook.problems.map((problem) => ({ ...problem, hook: hook.id }))),
  ];
}

describe("each fault is named, with its fix", () => {
  // prettier-ignore
  test.each([
    ["a missing program", withMetadata({ requires: { bins: ["nope"] }, install: [{ kind: "npm", package: "nope-cli", bins: ["nope"] }] }), "missing-binary", "error", /`nope`.*npm install -g nope-cli/],
    ["none of several programs", withMetadata({ requires: { anyBins: ["no1", "no2"] } }), "missing-binary", "error", /one of the programs `no1` or `no2`/],
    ["an unset variable", withMetadata({ requires: { env: ["KEY"] } }), "missing-env", "error", /`KEY`.*not set.*\.openclaw\/\.env/],
    ["a blank variable", { ...withMetadata({ requires: { env: ["KEY"] } }), env: { KEY: "  " } }, "missing-env", "error", /`KEY`.*blank in the environment/],
    ["a variable that the config may not set", withMetadata({ requires: { env: ["GH_TOKEN"] } }, { ...ON, env: { vars: { GH_TOKEN: "x" } } }), "missing-env", "error", /refuses to take from `env.vars`/],
    ["an unset config key", withMetadata({ requires: { config: ["channels.irc.host"] } }), "missing-config", "error", /`channels.irc.host`/],
    ["another system", withMetadata({ os: ["aix"] }), "missing-os", "error", /only `aix`/],
    ["a system in capitals", withMetadata({ os: [process.platform.toUpperCase()] }), "os-spelling", "error", /loader does not/],
    ["the master switch", withMetadata({}, internal({ enabled: false, entries: { a: { enabled: true } } })), "master-off", "warning", /hooks.internal.enabled/],
    ["no hooks config", withMetadata({}, {}), "not-configured", "info", /hookscope enable/],
    ["the allowlist", withMetadata({}, internal({ enabled: true, entries: { "boot-md": {} } })), "not-selected", "info", /allowlist/],
    ["a workspace hook", { files: hookFiles(".openclaw/workspace/hooks/w"), config: internal({ enabled: true }) }, "workspace-opt-in", "info", /entries.w.enabled/],
    ["a second agent's workspace", { files: hookFiles(".openclaw/workspace-writer/hooks/a"), config: { ...ON, agents: { entries: { main: { default: true }, writer: {} } } } }, "other-workspace", "error", /agent `writer`.*Move/],
    ["events at the top", withFrontmatter("events: [command:new]"), "events-misplaced", "error", /`events`.*metadata.openclaw.events/],
    ["events under metadata", withFrontmatter('metadata: {"events":["command:new"]}'), "events-misplaced", "error", /`metadata.events`/],
    ["openclaw at the top", withFrontmatter("openclaw:\n  events: [command]"), "events-misplaced", "error", /`openclaw.events`/],
    ["event in the singular", withFrontmatter('metadata: {"openclaw":{"event":"command"}}'), "events-misplaced", "error", /`metadata.openclaw.event`/],
    ["a former product name", withFrontmatter(`metadata: ${EVENTS.replace("openclaw", "moltbot")}`), "metadata-key", "error", /`metadata.moltbot`/],
    ["a legacy key beside the new one", withFrontmatter('metadata: {"clawdbot":{"events":["command"]},"openclaw":{}}'), "metadata-key", "error", /legacy key/],
    ["a blank first line", withHookMd(`\n---\nmetadata: ${EVENTS}\n---\n`), "frontmatter-unreadable", "error", /first line/],
    ["a language tag", withHookMd(`---js\n{metadata: process.exit(1)}\n---\n`), "frontmatter-unreadable", "error", /bare `---`/],
    ["no closing line", withHookMd(`---\nmetadata: ${EVENTS}\n`), "frontmatter-unreadable", "error", /never closed/],
    ["UTF-16", withHookMd(Buffer.from(`\uFEFF---\nmetadata: ${EVENTS}\n---\n`, "utf16le")), "frontmatter-unreadable", "error", /UTF-8/],
    ["wrapped JSON", withFrontmatter('metadata: {"openclaw": {\n  "events": ["command"]}}'), "frontmatter-unreadable", "error", /next line/],
    ["bad YAML above block metadata", withFrontmatter("note: a: b\nmetadata:\n  openclaw:\n    events: [command]"), "frontmatter-unreadable", "error", /line 2/],
    ["bad YAML that start-up forgives", withFrontmatter(`note: a: b\nmetadata: ${EVENTS}`), "blocks-reload", "warning", /rejects every reload/],
    ["an empty list of events", withMetadata({ events: [] }), "no-events", "error", /metadata.openclaw.events/],
    ["a shortened event", withMetadata({ events: ["gateway:start"] }), "unknown-event", "error", /Did you mean `gateway:startup`\?/],
    ["a wildcard", withMetadata({ events: ["command:*"] }), "unknown-event", "error", /Did you mean `command`\?/],
    ["a slip beside a good event", withMetadata({ events: ["command:new", "Message.Recieved"] }), "unknown-event", "warning", /`message:received`/],
    ["a plugin's event", withMetadata({ events: ["after_tool_call"] }), "plugin-only-event", "error", /api.on\("after_tool_call"\)/],
    ["a plugin's event with a relative", withMetadata({ events: ["message_sent"] }), "plugin-only-event", "error", /Use `message:sent`/],
    ["an event and its family", withMetadata({ events: ["command", "command:new"] }), "duplicate-event", "warning", /twice/],
    ["automatic resets", withMetadata({}, { ...ON, session: { reset: { mode: "idle", idleMinutes: 5 } } }), "misses-auto-reset", "info", /session:auto-reset/],
    ["os under requires", withMetadata({ requires: { os: ["aix"] } }), "key-ignored", "warning", /metadata.openclaw.os/],
    ["enabled in HOOK.md", withFrontmatter(`enabled: false\nmetadata: ${EVENTS}`), "key-ignored", "warning", /`enabled`/],
    ["no handler", { files: { [`${HOOK}/HOOK.md`]: "", [`${HOOK}/handler.mjs`]: HANDLER }, config: ON }, "no-handler", "error", /Rename `handler.mjs`/],
    ["hook.md in small letters", { files: { [`${HOOK}/hook.md`]: "", [`${HOOK}/handler.js`]: HANDLER }, config: ON }, "no-hook-md", "error", /Rename `hook.md`/],
    ["a linked folder", { files: hookFiles("store/a"), symlinks: { [HOOK]: "../../store/a" }, config: ON }, "symlinked-folder", "error", /extraDirs/],
    ["a linked handler", { files: { [`${HOOK}/HOOK.md`]: "", "h.js": HANDLER }, symlinks: { [`${HOOK}/handler.js`]: "../../../h.js" }, config: ON }, "file-refused", "error", /handler.js.*symlink/],
    ["a huge HOOK.md", withHookMd(" ".repeat(1_048_577)), "file-refused", "error", /1 MiB/],
    ["metadata that cannot be made text", withMetadata({ events: [{ toString: 1 }] }), "file-refused", "error", /not text/],
    ["very long frontmatter", withFrontmatter("key: value\n".repeat(60_000)), "frontmatter-too-long", "warning", /32 KiB/],
    ["a broken link", { symlinks: { [HOOK]: "gone" }, config: ON }, "symlinked-folder", "error", /hooks\/a/],
    ["a folder that is not scanned", { files: hookFiles(".openclaw/hook/a"), config: ON }, "wrong-place", "error", /Move it to/],
    ["a Python handler", { files: { [`${HOOK}/HOOK.md`]: "", [`${HOOK}/handler.py`]: "" }, config: ON }, "no-handler", "error", /run `handler.py` from/],
    ["a misspelt switch", withMetadata({}, entries({ a: { enable: false } })), "entry-ignored", "warning", /entries.a.enable`/],
    ["requires as a list", withMetadata({ requires: ["jq"] }), "key-ignored", "warning", /`bins`/],
    ["a program by its path", withMetadata({ requires: { bins: ["/bin/sh"] } }), "missing-binary", "error", /write `sh`/],
    ["a brew hint", withMetadata({ requires: { bins: ["nope"] }, install: [{ kind: "brew", formula: "nope" }] }), "missing-binary", "error", /brew install nope/],
    ["curly quotes", withFrontmatter("metadata: {“openclaw”: {“events”: [“command”]}}"), "frontmatter-unreadable", "error", /curly/],
    ["another program's event", withMetadata({ events: ["PreToolUse"] }), "plugin-only-event", "error", /before_tool_call/],
    ["an invented event", withMetadata({ events: ["cron"] }), "unknown-event", "error", /never emits `cron`/],
    ["an event of another family", withMetadata({ events: ["command:compact"] }), "unknown-event", "error", /session:compact:before/],
    ["a space after the colon", withFrontmatter("metadata:\n  openclaw:\n    events:\n      - command: new"), "unknown-event", "error", /no space/],
    ["a nested folder", { files: hookFiles(".openclaw/hooks/repo/a"), config: ON }, "wrong-depth", "error", /Move it to `~\/.openclaw\/hooks\/a`/],
    ["a hook in a skill", { files: hookFiles(".openclaw/workspace/skills/journal/hooks/openclaw"), config: {} }, "inside-skill", "warning", /skills\/journal/],
    ["a hook that its pack leaves out", { files: { ...hookFiles(".openclaw/hooks/kit/a"), ...hookFiles(".openclaw/hooks/kit/b"), ".openclaw/hooks/kit/package.json": '{"openclaw":{"hooks":["b"]}}' }, config: ON }, "not-in-pack", "error", /openclaw.hooks/],
    ["a pack saved with a BOM", { files: { ...hookFiles(".openclaw/hooks/kit/a"), ".openclaw/hooks/kit/package.json": '\uFEFF{"openclaw":{"hooks":["a"]}}' }, config: ON }, "pack-unreadable", "error", /byte order mark/],
    ["a handler in UTF-16", withMetadata({}, ON, Buffer.from(`\uFEFF${HANDLER}`, "utf16le")), "handler-syntax", "error", /Save it as UTF-8/],
    ["a .env in UTF-16", { files: { ".openclaw/.env": Buffer.from("\uFEFFA=1\r\n", "utf16le") } }, "dotenv-not-read", "warning", /UTF-16/],
    ["a .env in CP949", { files: { ".openclaw/.env": inCp949("A=메모") } }, "not-utf8", "warning", /\.env` has text/],
    ["a config in CP949", { files: { ".openclaw/openclaw.json": inCp949('{ env: { vars: { A: "메모" } } }') } }, "not-utf8", "warning", /openclaw.json` has text/],
    ["a HOOK.md in CP949", withHookMd(inCp949(`---\ndescription: 메모\nmetadata: ${EVENTS}\n---\n`)), "not-utf8", "warning", /HOOK.md` has text/],
    ["a missing extra folder", { config: internal({ load: { extraDirs: ["~/gone"] } }) }, "extra-dir-missing", "warning", /~\/gone/],
    ["a handler declared in config", { config: entries({ reminder: { handler: "./remind.ts" } }) }, "orphan-entry", "error", /entries.reminder.*cannot declare a handler/],
    ["a misspelt entry", { config: entries({ "comand-logger": { enabled: true } }) }, "orphan-entry", "error", /Did you mean `command-logger`/],
    ["an entry named after the folder", withFrontmatter(`name: other\nmetadata: ${EVENTS}`), "orphan-entry", "error", /rename the entry to `other`/],
    ["settings under the name, not the key", withMetadata({ hookKey: "k" }, entries({ a: { env: { X: "1" } } })), "entry-ignored", "warning", /entries.k`/],
    ["a variable that only the entry has", withMetadata({}, entries({ a: { env: { KEY: "1" } } }), "export default () => process.env.KEY;"), "env-not-in-process", "warning", /process.env.KEY/],
    ["an unset reference", withMetadata({}, entries({ a: { env: { KEY: "${KEY}" } } })), "unset-reference", "warning", /`KEY`/],
    ["several agents and no default", { config: { agents: { entries: { a: {}, b: {} } } } }, "agents-unowned", "warning", /default: true/],
    ["a retired key", { config: internal({ handlers: [] }) }, "retired-key", "warning", /hooks.internal.handlers/],
    ["a bootstrap file of another name", bootstrap(["notes/STYLE.md"]), "bootstrap-path", "warning", /notes\/STYLE.md.*AGENTS.md/],
    ["a bootstrap glob of another name", bootstrap(["**/TOOLS.md"]), "bootstrap-path", "warning", /TOOLS.md.*rename/],
    ["a bootstrap glob that finds only other names", bootstrap(["docs/*.md"], { ".openclaw/workspace/docs/STYLE.md": "" }), "bootstrap-path", "warning", /docs\/STYLE.md/],
    ["a bootstrap file outside", bootstrap(["/srv/shared/AGENTS.md"]), "bootstrap-path", "warning", /outside the workspace/],
    ["a bootstrap glob outside", bootstrap(["../*/AGENTS.md"]), "bootstrap-path", "warning", /outside the workspace/],
    ["a linked bootstrap file", bootstrap(["a/AGENTS.md"], { ".openclaw/workspace/x": "" }, { ".openclaw/workspace/a/AGENTS.md": "../x" }), "bootstrap-path", "warning", /symlink/],
  ])("%s", async (_, layout, code, severity, message) => {
    const problem = (await problemsOf(layout)).find((it) => it.code === code && it.severity === severity);
    expect(problem?.message).toMatch(message);
  });

  test("shadowing is said on both hooks", async () => {
    const files = { ...hookFiles(HOOK, { events: [] }), ...hookFiles(".openclaw/workspace/hooks/a") };
    const problems = await problemsOf({ files, config: ON });
    expect(problems).toContainEqual(
      expect.objectContaining({
        hook: "a",
        code: "shadows",
        message: expect.stringContaining("workspace/hooks/a"),
      }),
    );
    expect(problems).toContainEqual(
      expect.objectContaining({ code: "shadowed", message: expect.stringContaining("~/.openclaw/hooks/a") }),
    );
  });

  test("a problem points at its line", async () => {
    const [problem] = await problemsOf(
      withFrontmatter("name: a\nmetadata:\n  openclaw:\n    events:\n      - gateway:start"),
    ).then((all) => all.filter(({ hook }) => hook === "a"));
    expect(problem.place).toEqual({ file: expect.stringMatching(/a\/HOOK\.md$/), line: 6 });
  });
});

describe("a healthy install is quiet", () => {
  const OPEN = internal({ enabled: true });
  // prettier-ignore
  test.each([
    ["the bundled hooks", { config: OPEN }],
    ["a Windows file with Korean text", withHookMd(`\uFEFF---\r\ndescription: 기록: 세션\r\nmetadata: ${EVENTS}\r\n---\r\n`)],
    ["the legacy metadata key", withFrontmatter(`metadata: ${EVENTS.replace("openclaw", "clawdbot")}`)],
    ["met requirements", { ...withMetadata({ os: [process.platform], requires: { bins: ["sh"], anyBins: ["no", "sh"], env: ["KEY"], config: ["workspace.dir"] } }), env: { KEY: "1" } }],
    ["always", withMetadata({ always: true, requires: { bins: ["nope"] } })],
    ["an entry under hookKey", withMetadata({ hookKey: "k" }, entries({ k: { enabled: true, option: 1 } }))],
    ["helper and transform folders", { files: { ...hookFiles(HOOK), ".openclaw/hooks/lib/index.js": "", ".openclaw/hooks/transforms/mail.js": "", ".openclaw/hooks/node_modules/x/HOOK.md": "" }, config: OPEN }],
    ["a linked folder that is also an extra folder", { files: hookFiles("store/a"), symlinks: { [HOOK]: "../../store/a" }, config: internal({ load: { extraDirs: ["~/store/a"] } }) }],
    ["a skill's hook that was copied out", { files: { ...hookFiles(HOOK), ...hookFiles(".openclaw/skills/s/hooks/a") }, config: ON }],
    ["an entry's variable that is also in .env", { files: { ...hookFiles(HOOK, {}, "export default () => process.env.KEY;"), ".openclaw/.env": "KEY=1" }, config: entries({ a: { env: { KEY: "${KEY}" } } }) }],
    ["bootstrap paths that load", bootstrap(["a/AGENTS.md", "*/*.md", "**/{SOUL,USER}.md"], { ".openclaw/workspace/a/AGENTS.md": "", ".openclaw/workspace/a/README.md": "" })],
  ])("%s", async (_, layout) => {
    const problems = await problemsOf(layout);
    expect(problems.filter(({ code, hook }) => code !== "not-selected" || hook === "a")).toEqual([]);
  });
});
