import { chmodSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { intent } from "@/lib/intent";
import { openDesk } from "@/server/claude-code/changes";
import {
  claudeFixture,
  command,
  settingsWith,
  USER,
  type Contents,
} from "@/server/claude-code/fixtures/install";
import { HOOKS, marketplace } from "@/server/claude-code/fixtures/plugins";
import { survey } from "@/server/claude-code/survey";
import { runClaude } from "../support/claude-code";

const MARK = `#!/bin/sh\nprintf '%s\\n' "$2" >> "$HOME/marks/$1"\n`;

/** A project with a space in its path, whose session runs `echo hi` and writes `a.txt`. */
function session(contents: Contents) {
  const scripts = { "Demo App/mark": MARK, "Demo App/dos": MARK.replaceAll("\n", "\r\n") };
  const fixture = claudeFixture({ ...scripts, "Demo App/plain": MARK, ...contents }, { project: "Demo App" });
  const { home, project, host, dataDir } = fixture;
  for (const name of Object.keys(scripts)) chmodSync(path.join(home, name), 0o755);
  mkdirSync(path.join(home, "marks"));
  const calls = [
    { name: "Bash", input: { command: "echo hi" } },
    { name: "Write", input: { file_path: path.join(project, "a.txt"), content: "a" } },
  ];
  const hooks = () => survey(fixture.read()).hooks;
  const markOf = (name: string) => {
    const file = path.join(home, "marks", name);
    return existsSync(file) ? readFileSync(file, "utf8") : null;
  };

  async function fixAll(): Promise<void> {
    const [fix] = hooks().flatMap(({ problems }) => problems.flatMap((it) => it.fix ?? []));
    if (!fix || !("intent" in fix)) return;
    await openDesk(host, dataDir).save(intent.parse(fix.intent), { source: "cli", accept: () => true });
    return fixAll();
  }

  const run = (env?: Record<string, string>) => runClaude({ home, cwd: project, calls, env });
  return { ...fixture, hooks, markOf, fixAll, run, wrote: () => existsSync(path.join(project, "a.txt")) };
}

const MARKER = '"$CLAUDE_PROJECT_DIR"/mark';

/** `@` stands for the mark's name. */
type Case = { event?: string; matcher?: string; text?: string; fields?: object };

const CASES: Case[] = [
  ...[
    "Bash",
    "bash",
    "Bas",
    "Bash Edit",
    "Bash(echo *)",
    "Bash(*)",
    "Bash(.*)",
    "Bash:*",
    "Bash|",
    " ",
    "**",
  ].map((matcher) => ({ matcher })),
  ...[
    "Bash|Edit(src/*)",
    "Bash|Edit(*.ts)",
    "Write(*.txt)",
    "*.txt",
    "Bash, Edit.*",
    "Bash.*|",
    "!Read",
    "bash.*",
  ].map((matcher) => ({ matcher })),
  ...[
    "Bash",
    "Bash()",
    "Bash(echo *)",
    "Bash(echo:*)",
    "bash(echo *)",
    "Bash(echo *",
    "Bash (echo *)",
    "echo *",
    "*",
  ].map((rule) => ({ matcher: "Bash", fields: { if: rule } })),
  ...["Bash(ls *)|Bash(echo *)", "Bash|Edit", " Bash(echo *) "].map((rule) => ({
    matcher: "Bash",
    fields: { if: rule },
  })),
  { matcher: "Read", fields: { if: "Bash(echo *)" } },
  { event: "Stop", matcher: "Bash" },
  { event: "Stop", fields: { if: "Bash" } },
  { event: "SessionStart", matcher: "Startup" },
  { event: "SessionStart", matcher: "start" },
  { event: "sessionStart" },
  ...[
    "$CLAUDE_PROJECT_DIR/mark @",
    "${CLAUDE_PROJECT_DIR}/mark @",
    "'${CLAUDE_PROJECT_DIR}/mark' @",
    "./mark @",
  ].map((text) => ({ text })),
  ...[
    '"~/Demo App/mark" @',
    '"$CLAUDE_PROJECT_DIR"/dos @',
    '"$CLAUDE_PROJECT_DIR"/plain @',
    '"$CLAUDE_PROJECT_ROOT"/mark @',
  ].map((text) => ({ text })),
  { text: "${CLAUDE_PROJECT_DIR}/mark", fields: { args: ["@"] } },
  { text: "$CLAUDE_PROJECT_DIR/mark", fields: { args: ["@"] } },
];

test("exactly the hooks that are said to load do run, and all of them once they are fixed", async () => {
  const hooks: Record<string, unknown[]> = {};
  const marks = CASES.map(({ event = "PostToolUse", matcher, text = `${MARKER} @`, fields }, index) => {
    const handler: unknown = JSON.parse(JSON.stringify(command(text, fields)).replace("@", `case-${index}-`));
    (hooks[event] ??= []).push({ matcher, hooks: [handler] });
    return `case-${index}-`;
  });
  const { run, markOf, fixAll, hooks: judged } = session({ [USER]: { hooks } });
  const byCase = (answer: (mark: string) => boolean | undefined) =>
    Object.fromEntries(marks.map((mark, index) => [JSON.stringify(CASES[index]), answer(mark)]));
  const predicted = byCase(
    (mark) => judged().find(({ entry }) => JSON.stringify(entry.handler).includes(mark))?.willLoad,
  );

  await run();
  expect(byCase((mark) => markOf(mark) !== null)).toEqual(predicted);
  await fixAll();
  await run();
  expect(byCase((mark) => markOf(mark) !== null)).toEqual(byCase(() => true));
}, 180_000);

test("what a warning says of a hook that runs is so, and its fix cures it", async () => {
  const group = (matcher: string, name: string, fields = {}, keys = {}) => ({
    matcher,
    ...keys,
    hooks: [command(`${MARKER} ${name}`, fields)],
  });
  const { run, markOf, fixAll, hooks } = session({
    [USER]: {
      hooks: {
        PostToolUse: [
          group("Edit|Write", "narrow", { if: "Edit(*.txt)" }),
          group("Bash", "regex", { if: "Bash(echo.*)" }),
          group("Bash", "group-if", {}, { if: "Bash(ls *)" }),
          group("Bash", "marked", { enabled: false }),
          group("Bash|Write", "once", { once: true }),
          group("Bash", "twin"),
          group("Bash|Read", "twin"),
        ],
        Stop: [{ hooks: [command(`${MARKER} loop; exit 2`)] }],
      },
    },
  });
  const counts = () =>
    ["narrow", "regex", "group-if", "marked", "once", "twin", "loop"].map((it) => markOf(it)?.length ?? 0);
  expect(hooks().map(({ problems }) => problems.map(({ code }) => code).join())).toEqual([
    "if-narrower-than-matcher",
    "if-regex",
    "misplaced-key",
    "marked-off",
    "once-ignored",
    "duplicate",
    "duplicate",
    "stop-loop",
  ]);
  await run();
  expect(counts()).toEqual([0, 0, 1, 1, 2, 1, 9]);
  await fixAll();
  await run();
  expect(counts()).toEqual([1, 1, 1, 1, 4, 2, 10]);
});

test.each([
  ["guard-exits-1", "PreToolUse", command("exit 1")],
  ["guard-exits-1", "PreToolUse", command('sh "$CLAUDE_PROJECT_DIR/guard.sh"')],
  ["guard-async", "PreToolUse", command("exit 2", { async: true })],
  ["guard-cannot-block", "PostToolUse", command("echo Blocked >&2; exit 2")],
])("%s lets a write through until it is fixed", async (code, event, handler) => {
  const contents = { [USER]: settingsWith(event, "Write", handler), "Demo App/guard.sh": "exit 1\n" };
  const [broken, fixed] = [session(contents), session(contents)];
  expect(broken.hooks()[0]?.problems.map((it) => it.code)).toEqual([code]);
  await fixed.fixAll();
  await Promise.all([broken.run(), fixed.run()]);
  expect([broken.wrote(), fixed.wrote()]).toEqual([true, false]);
});

test("an unquoted plugin root with a space is never found", async () => {
  const handlers = ["sh ${CLAUDE_PLUGIN_ROOT}/mark.sh bare", 'sh "${CLAUDE_PLUGIN_ROOT}/mark.sh" quoted'].map(
    (it) => command(it),
  );
  const files = { [HOOKS]: settingsWith("Stop", undefined, ...handlers), "mark.sh": MARK };
  const spaced = JSON.stringify(marketplace("directory", { tidy: { files } })).replace(
    /(?<="|<home>\/)shop(?=\/)|(?<=<home>\/)shop/g,
    "my shop",
  );
  const { run, markOf, hooks } = session({
    ...JSON.parse(spaced),
    [USER]: { enabledPlugins: { "tidy@shop": true } },
  });
  await run();
  expect(hooks().map(({ willLoad }) => willLoad)).toEqual([false, true]);
  expect([markOf("bare"), markOf("quoted")].map(Boolean)).toEqual([false, true]);
});

test("a header's variable is empty until it is allowed", async () => {
  const seen: unknown[] = [];
  const server = createServer(({ headers }, response) => {
    seen.push(headers["x-team"]);
    response.end("{}");
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  const { run, fixAll } = session({
    [USER]: settingsWith("Stop", undefined, { type: "http", url, headers: { "X-Team": "is-$TEAM" } }),
  });
  await run({ TEAM: "docs" });
  await fixAll();
  await run({ TEAM: "docs" });
  expect(seen).toEqual(["is-", "is-docs"]);
});
