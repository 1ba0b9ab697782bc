import fc from "fast-check";
import { expect, test } from "vitest";
import { damaged, runs, unlessRefused } from "@/e2e/support/fuzz";
import { shellRuleFits } from "./condition/shell-rule";
import { claudeFixture, command, settingsWith, USER } from "./fixtures/install";
import { differsOnlyBy, withHook } from "./intents/settings-text";
import { readShell } from "./shell";
import { survey } from "./survey";
import { wouldRun } from "./would-run";

const SKILL = ".claude/skills/a/SKILL.md";
const content = {
  env: { KEY: "a-long-value" },
  ...settingsWith(
    "PreToolUse",
    "Edit|mcp__.*",
    command('sh "$HOME/a.sh"', { if: "Edit(src/**/*.ts)", timeout: 5 }),
    { type: "http", url: "http://localhost/", headers: { A: "$B" } },
  ),
};
const settings = damaged(
  [JSON.stringify(content), JSON.stringify(content, null, 2)],
  ["hooks", "Stop", "matcher", "args", "type", "[z-a]", "\\u0000"],
);
const skill = damaged(
  [
    "---\nname: a\nhooks:\n  Stop:\n    - hooks:\n        - type: command\n          command: 'true'\n---\nBody",
  ],
  ["---", "&a ", "*a", "!!set ", "!!binary ", "? "],
);

test("any settings and skill give a survey, and a file that is not JSON is said to be skipped", () => {
  const { write, read } = claudeFixture();
  const property = fc.property(settings, skill, (text, skillText) => {
    write({ [USER]: text, [SKILL]: skillText });
    const result = survey(read());
    wouldRun(result, "PreToolUse", { tool_name: "Edit", tool_input: { file_path: "src/a.ts" } });
    const file = result.install.files.find(({ path }) => path.endsWith(USER));
    if (!file?.skipped) expect(JSON.parse(file?.text?.replace(/^\uFEFF/, "") ?? "")).toEqual(file?.value);
  });
  fc.assert(property, runs(60));
});

test("a hook is added to damaged settings with nothing else changed, or refused", () => {
  const hook = { event: "PreToolUse", group: { matcher: "Bash" }, handler: command("added") };
  const property = fc.property(settings, (text) => {
    const edited = unlessRefused(() => withHook(text, hook));
    if (edited !== undefined) expect(differsOnlyBy([text, edited], { added: [hook] })).toBe(true);
  });
  fc.assert(property, runs(60));
});

test("any command is read, and each expansion is placed at its own text", () => {
  const line = damaged(
    [
      'cd "$CLAUDE_PROJECT_DIR" && A=${B:-x} timeout 5 ./a.sh $(cat) 2>&1 | jq -r .a || exit 2',
      "bash -c 'for f in $A; do [[ -f $f ]] && echo `date`; done' <<EOF\n$HOME\nEOF",
      "f() { case $1 in a) (( n++ ));; esac; }; if x=(1 2); then f <(ls); elif :; then :; fi",
    ],
    ["$(", "${", "$((", "<<", "fi", "done", "&&", "$'"],
  );
  const property = fc.property(line, (text) => {
    for (const { pos, end } of readShell(text).expansions) expect(text.slice(pos, end)).toMatch(/^\$/);
    expect([true, null]).toContain(shellRuleFits("*", `x; ${text}`));
  });
  fc.assert(property, runs(200));
});
