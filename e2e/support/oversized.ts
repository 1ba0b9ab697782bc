import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import path from "node:path";
import { HANDLER, hookFiles, layOut } from "./layout";

// Installs in which each hook but `sound` is past one limit.

export const times = <T>(length: number, make: (index: number) => T) =>
  Array.from({ length }, (_, index) => make(index));

export const nested = (depth: number) => "[".repeat(depth) + "]".repeat(depth);

export function makePipe(home: string, name: string): void {
  mkdirSync(path.dirname(path.join(home, name)), { recursive: true });
  execFileSync("mkfifo", [path.join(home, name)]);
}

/** It stands for 9¹³ values. */
const ALIAS_BOMB = `a0: &a0 [x]\n${times(13, (n) => `a${n + 1}: &a${n + 1} [${times(9, () => `*a${n}`).join()}]\n`).join("")}`;
const METADATA = 'metadata: {"openclaw":{"events":["command:new"]}}\n';

export function oversizedOpenClaw() {
  const dir = (name: string) => `.openclaw/hooks/${name}`;
  const withManifest = (name: string, text: string) => ({
    ...hookFiles(dir(name)),
    [`${dir(name)}/HOOK.md`]: text,
  });
  const globs = [
    `${"*a".repeat(60)}b/AGENTS.md`,
    "{1..99999999}/AGENTS.md",
    `${"+(a|!(a)".repeat(20)}${")".repeat(20)}/AGENTS.md`,
  ];
  const laid = layOut({
    config: {
      hooks: {
        internal: {
          entries: { "bootstrap-extra-files": { paths: globs } },
          load: { extraDirs: ["~/extra"] },
        },
      },
    },
    files: {
      ...hookFiles(dir("sound")),
      ...withManifest("alias-bomb", `---\n${ALIAS_BOMB}${METADATA}---\n`),
      ...withManifest("deep-yaml", `---\nx: ${nested(5000)}\n${METADATA}---\n`),
      ...withManifest("long-frontmatter", `---\n${"\n".repeat(500_000)}${METADATA}---\n`),
      ...withManifest("large-manifest", " ".repeat(2 ** 20 + 1)),
      ...hookFiles(dir("large-handler"), {}, HANDLER.padEnd(2 ** 20 + 1)),
      ...hookFiles(dir("deep-handler"), {}, `export default ${nested(100_000)}`),
      ...hookFiles(dir("slow-handler")),
      [`${dir("slow-handler")}/handler.ts`]: `export default ${"a<(b = ".repeat(40)}1${")".repeat(40)}`,
      ...hookFiles(dir("needs-env"), { requires: { env: ["KEY"] } }),
      [`${dir("piped")}/handler.js`]: HANDLER,
      [`${dir("looped")}/handler.js`]: HANDLER,
      "extra/package.json": JSON.stringify({ openclaw: { hooks: times(6000, (n) => `gone-${n}`) } }),
      ".env": `${"\n".repeat(1_000_000)}!`,
      ".config/openclaw/gateway.env": "#".repeat(2 ** 20 + 1),
      [`.openclaw/workspace/${"a".repeat(200)}/AGENTS.md`]: "",
    },
    symlinks: { [`${dir("looped")}/HOOK.md`]: "HOOK.md" },
  });
  for (const name of [`${dir("piped")}/HOOK.md`, ".openclaw/.env", ".openclaw/state/openclaw.sqlite"])
    makePipe(laid.home, name);
  return laid;
}

export function oversizedClaudeCode() {
  const group = (statusMessage: string, matcher: string, fields = {}) => ({
    matcher,
    hooks: [{ type: "command", command: `echo ${statusMessage}`, statusMessage, ...fields }],
  });
  const groups = [
    ...times(500, (n) => group(`slow-${n}`, `(.*.*)*(.*.*)*!${n}`, { if: "Bash(ls)" })),
    group("sound", "^(Edit|Bas.*)$"),
    group("slow-rule", "Edit", { if: `Edit(${"**/a/".repeat(30)}b)` }),
    group("long-command", "Read", { command: "true && ".repeat(10_000) }),
  ];
  const skill = (name: string, block: string) => ({
    [`.claude/skills/${name}/SKILL.md`]: `---\n${block}\n---\n`,
  });
  const laid = layOut({
    files: {
      ".claude/settings.json": JSON.stringify({ hooks: { PreToolUse: groups } }),
      ...skill("alias-bomb", `${ALIAS_BOMB}hooks: {}`),
      ...skill("deep", `hooks: ${nested(5000)}`),
      ...skill("long", `${"\n".repeat(500_000)}hooks: {}`),
      ...skill("large", " ".repeat(2 ** 21)),
    },
    symlinks: { "app/.claude/settings.json": "settings.json", ".claude/commands/again": "." },
  });
  makePipe(laid.home, "app/.claude/settings.local.json");
  return { ...laid, project: path.join(laid.home, "app") };
}
