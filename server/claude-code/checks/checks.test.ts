import { execSync } from "node:child_process";
import { chmodSync, existsSync, readFileSync, realpathSync, utimesSync } from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { SourceFile } from "@/lib/hook";
import type { Problem } from "@/lib/problem";
import type { RecentRuns } from "@/lib/runs";
import type { Outcome } from "@/lib/timeline";
import { PACKAGE_DIR } from "@/server/package";
import { isFailure } from "@/server/timeline/rows";
import { deskFixture } from "../fixtures/desk";
import {
  claudeFixture,
  command,
  MANAGED,
  PROJECT,
  settingsWith,
  USER,
  type Contents,
} from "../fixtures/install";
import { HOOKS, marketplace } from "../fixtures/plugins";
import { CAUGHT, HEALTHY, on, SURROUNDINGS } from "../fixtures/problem-cases";
import { readHookFiles } from "../hook-files";
import { buildReport } from "../report";
import { findHook, survey, type Survey } from "../survey";

function installOf(contents: Contents) {
  const files = { ...SURROUNDINGS, ...contents };
  const fixture = deskFixture(files);
  Object.assign(fixture.host.env, { PATH: `${fixture.pathOf("bin")}:/usr/bin:/bin` });
  for (const name of Object.keys(files).filter((it) => /(^|\/)bin\//.test(it)))
    chmodSync(fixture.pathOf(name), 0o755);
  return { ...fixture, survey: () => survey(fixture.read()) };
}

const problemsOf = ({ hooks, problems }: Survey) => [...hooks.flatMap((hook) => hook.problems), ...problems];
const codesOf = (problems: Problem[]) => [...new Set(problems.map(({ code }) => code))];
const titleOf = (contents: Contents) =>
  JSON.stringify(contents)
    .replace(/^.*?"hooks":/, "")
    .slice(0, 150);

function intentOf(problem: Problem | undefined) {
  if (!problem?.fix || !("intent" in problem.fix)) throw new Error(`No fix for: ${problem?.message}`);
  return problem.fix.intent;
}

describe("the checks", () => {
  for (const [found, contents, says, noFix] of CAUGHT) {
    test(`${found}: ${titleOf(contents)}`, async () => {
      const install = installOf(contents);
      const before = install.survey();
      const [problem] = problemsOf(before);
      expect(`${problem?.severity} ${codesOf(problemsOf(before)).join()}`).toBe(found);
      expect(problem?.message).toContain(says);
      expect(before.hooks.every(({ willLoad }) => willLoad)).toBe(!found.startsWith("error"));
      if (noFix) return expect(problem?.fix).toBeUndefined();

      await install.save(intentOf(problem));
      expect(problemsOf(install.survey())).toEqual([]);
      expect(install.survey().hooks.length).toBeGreaterThanOrEqual(before.hooks.length);
    });
  }

  for (const contents of HEALTHY) {
    test(`quiet: ${titleOf(contents)}`, () => {
      const healthy = installOf(contents).survey();
      expect(problemsOf(healthy)).toEqual([]);
      expect(new Set(healthy.hooks.map(({ willLoad }) => willLoad))).toEqual(new Set([true]));
    });
  }

  test("the manual lists every code", () => {
    const manual = readFileSync(path.join(PACKAGE_DIR, "docs/claude-code/problems.md"), "utf8");
    expect(
      CAUGHT.map(([found]) => found.split(" ")[1]).filter((code) => !manual.includes(`| \`${code}\``)),
    ).toEqual([]);
  });

  test.each(["$CLAUDE_PROJECT_DIR/bin/lint", "cd ${CLAUDE_PROJECT_DIR} && make"])(
    "%s is an error where the path has a space",
    (text) => {
      const settings = { "Demo App/.claude/settings.json": settingsWith("Stop", undefined, command(text)) };
      const [hook] = survey(claudeFixture(settings, { project: "Demo App" }).read()).hooks;
      expect(hook?.problems[0]).toMatchObject({ code: "unquoted-variable", severity: "error" });
    },
  );

  test.runIf(realpathSync("/bin/sh").endsWith("dash"))(
    "bash's own syntax runs once it is fixed",
    async () => {
      const install = installOf(on("Stop", undefined, command(`[[ 'a b' == a* ]] && echo "it's" 'fine'`)));
      const problems = problemsOf(install.survey());
      expect(codesOf(problems)).toEqual(["bash-syntax"]);
      await install.save(intentOf(problems[0]));
      expect(problemsOf(install.survey())).toEqual([]);
      expect(execSync(install.listed().join(), { encoding: "utf8" })).toBe("it's fine\n");
    },
  );

  test.runIf(existsSync("/usr/bin/jq"))("a fix for an invented variable gives it the value", async () => {
    const install = installOf(on("PostToolUse", undefined, command('echo "$TOOL_NAME $CLAUDE_FILE_PATHS"')));
    await install.save(intentOf(problemsOf(install.survey())[0]));
    const input = JSON.stringify({ tool_name: "Edit", tool_input: { file_path: "/a b/한.ts" } });
    expect(execSync(install.listed().join(), { encoding: "utf8", input })).toBe("Edit /a b/한.ts\n");
  });

  test("no matcher, condition or command makes a check throw", () => {
    const pieces = [
      ..."()[]{}|*.\\$^!'\"`&;<> ,:~/",
      "Bash",
      "mcp__",
      "exit 1",
      "$CLAUDE_PROJECT_DIR",
      "sh -c ",
      "한",
    ];
    const text = fc.string({ unit: fc.constantFrom(...pieces), minLength: 1 });
    const groups = fc
      .sample(fc.tuple(text, text, text), { seed: 6, numRuns: 60 })
      .map(([matcher, rule, line]) => ({ matcher, hooks: [command(line, { if: rule })] }));
    const { hooks } = installOf({ [PROJECT]: { hooks: { PostToolUse: groups } } }).survey();
    expect(hooks).toHaveLength(60);
  });
});

describe("the report", () => {
  const LINT = on("PreToolUse", "Bash", command('"$CLAUDE_PROJECT_DIR"/bin/lint'));

  function runsOf(...outcomes: Outcome[]): RecentRuns {
    const failed = outcomes.map(isFailure);
    const outcome = outcomes.at(-1) ?? "ok";
    return {
      last: { id: 1, time: Date.now() + 1000, event: "PreToolUse", outcome, error: "no such file" },
      count: outcomes.length,
      errors: failed.filter(Boolean).length,
      failingStreak: failed.length - 1 - failed.lastIndexOf(false),
      p95Ms: null,
      spark: failed.map((it) => ({ durationMs: 1, failed: it })),
    };
  }

  function cardOf(surveyed: Survey, runs?: RecentRuns) {
    const recent = new Map(runs && surveyed.hooks.map(({ entry }) => [entry.id, runs]));
    return buildReport(surveyed, { recent }).hooks[0];
  }

  test.each<[Outcome[], string]>([
    [["ok"], "running"],
    [["blocked", "blocked", "blocked"], "running"],
    [["error", "ok"], "running"],
    [["ok", "error"], "failing"],
    [["timeout"], "failing"],
    [["error", "error", "error", "ok"], "failing"],
  ])("runs that ended %j read %s", (outcomes, verdict) => {
    const card = cardOf(installOf(LINT).survey(), runsOf(...outcomes));
    expect(card).toMatchObject({ verdict, needsAttention: verdict === "failing" });
  });

  test("a change of mode mends only a script that could not be executed", () => {
    const install = installOf(LINT);
    utimesSync(install.pathOf("app/bin/lint"), 1, 1);
    const runs = runsOf("error");
    const verdictAfter = (error: string) =>
      cardOf(install.survey(), { ...runs, last: { ...runs.last, time: 2000, error } })?.verdict;
    expect(verdictAfter("Exit code 126: Permission denied")).toBe("will-load");
    expect(verdictAfter("Exit code 3")).toBe("failing");
  });

  test("only a run of the script as it is now earns Running", () => {
    const install = installOf(LINT);
    expect(cardOf(install.survey())?.verdict).toBe("will-load");
    const later = new Date(Date.now() + 60_000);
    utimesSync(install.pathOf("app/bin/lint"), later, later);
    expect(cardOf(install.survey(), runsOf("error"))).toMatchObject({ verdict: "will-load", problems: [] });
  });

  test.each<[string, string, Contents]>([
    ["found", "wont-load", on("Stopp", undefined, command("true"))],
    ["requirements", "cannot-run", on("Stop", undefined, command("~/gone.sh"))],
    ["selected", "wont-load", { ...LINT, [USER]: { disableAllHooks: true } }],
    ["fired", "never-fires", on("PreToolUse", "bash", command("true"))],
  ])("a hook that fails at %s reads %s, whatever ran before", (step, verdict, contents) => {
    const card = cardOf(installOf(contents).survey(), runsOf("ok"));
    expect(card).toMatchObject({ verdict, needsAttention: true, reason: card?.problems[0]?.summary });
    expect(card?.ladder.filter(({ state }) => state === "failed").map(({ id }) => id)).toEqual([step]);
  });

  test("a parked hook is off and asks for no attention, even if it is broken", async () => {
    const install = installOf(on("Stop", undefined, command("~/gone.sh")));
    await install.turn(false, "gone");
    expect(cardOf(install.survey())).toMatchObject({ verdict: "off", on: false, needsAttention: false });
  });

  test("plugin and managed hooks say what to do instead, and offer no edit", () => {
    const broken = settingsWith("PreToolUse", "edit", command("${CLAUDE_PLUGIN_ROOT}/run"));
    const { hooks } = buildReport(
      installOf({
        ...marketplace("directory", { tidy: { files: { [HOOKS]: broken } } }),
        [USER]: { enabledPlugins: { "tidy@shop": true } },
        [MANAGED]: settingsWith("PreToolUse", "edit", command("true")),
      }).survey(),
    );
    const [managed, plugin] = ["Managed", "Plugin · tidy"].map((it) =>
      hooks.find(({ source }) => source === it),
    );
    expect(managed?.locked).toContain("administrator");
    expect(plugin?.locked).toContain("claude plugin disable tidy@shop");
    expect(codesOf(plugin?.problems ?? [])).toEqual(["script-missing", "matcher-wrong-case"]);
    expect(hooks.flatMap(({ problems }) => problems.flatMap(({ fix }) => fix ?? []))).toEqual([]);
  });
});

describe("a hook's files", () => {
  const textOf = (file: SourceFile | null) =>
    file?.lines.map((line) => line.map(({ text }) => text).join("")) ?? [];

  async function filesOf(contents: Contents) {
    const surveyed = installOf(contents).survey();
    const hook = findHook(surveyed, surveyed.hooks[0]?.entry.id ?? "");
    return { ...(await readHookFiles(hook, surveyed.install)), report: buildReport(surveyed) };
  }

  test("show the hook at its lines and its script, with no secret there or in the report", async () => {
    const secret = "hunter2-correct-horse";
    const { document, handler, report } = await filesOf({
      [PROJECT]: {
        env: { DEPLOY_KEY: secret },
        permissions: { allow: ["Bash(psql private-database)"] },
        ...settingsWith("Stop", undefined, command(`python3 tools/send.py ${secret} $CLAUDE_FILE_PATHS`)),
      },
      "app/tools/send.py": `send("${secret}")\n`,
    });
    expect(textOf(document).slice(document?.span?.from, document?.span?.to).join()).toContain(
      "tools/send.py",
    );
    expect(textOf(handler)[0]).toMatch(/^send\(".+"\)$/);
    expect(JSON.stringify([textOf(document), textOf(handler), report])).not.toMatch(
      /hunter2|private-database/,
    );
  });

  test.each([
    "cat ~/app/.env",
    ". ~/app/.env && git push",
    "node --env-file ~/app/.env -e 1",
    "bash ~/app/.env",
    "~/bin/jq . ~/app/tools/check.py",
  ])("%s has no script to show", async (text) => {
    const { handler } = await filesOf({ ...on("Stop", undefined, command(text)), "app/.env": "KEY=1\n" });
    expect(handler).toBeNull();
  });
});
