// Installs with any number of hooks, as people write them. The same count gives the same files.
import { createHome, type Files } from "../e2e/support/home";
import { handlerFiles, nth } from "./many-hooks/handlers";

export interface ManyHooks {
  /** A throwaway HOME, removed at exit. */
  home: string;
  /** The file that a switch writes to. */
  configFile: string;
  names: string[];
  /** Those that are on, and have no fault. */
  healthy: string[];
  /** One in 25. They are on too. */
  broken: string[];
}

const VERBS = ["archive", "audit", "tag", "summarize", "forward", "count", "translate"] as const;
const NOUNS = ["chats", "commands", "replies", "sessions", "alerts", "notes", "orders", "tickets"] as const;

const nameOf = (n: number) => `${nth(VERBS, n)}-${nth(NOUNS, n)}-${n}`;
const isBroken = (n: number) => n % 25 === 12;
const isOff = (n: number) => n % 10 === 9;

function layOut(count: number, configFile: string, filesOf: (numbers: number[]) => Files): ManyHooks {
  const numbers = Array.from({ length: count }, (_, n) => n);
  const home = createHome(filesOf(numbers));
  return {
    home,
    configFile: `${home}/${configFile}`,
    names: numbers.map(nameOf),
    healthy: numbers.filter((n) => !isBroken(n) && !isOff(n)).map(nameOf),
    broken: numbers.filter(isBroken).map(nameOf),
  };
}

const EVENTS = [
  ["command:new"],
  ["message:received"],
  ["command:new", "command:reset"],
  ["message:sent"],
  ["agent:bootstrap"],
  ["gateway:startup"],
  ["message:received", "message:sent"],
] as const;
const REQUIRES = [
  undefined,
  { bins: ["sh"] },
  undefined,
  { env: ["HOME"] },
  { config: ["workspace.dir"] },
] as const;
const EMOJI = ["📝", "🔔", "🧹", "📦", "🔍", "💾"] as const;
const FAULTS = [
  "const retries = ;",
  'import { post } from "slack-poster";',
  'import { save } from "./store.js";',
  "const settings = loadSettings();",
] as const;

/** The three ways in which `metadata` is written: on its key's line, over several lines, and as YAML. */
function metadataOf(n: number): string {
  const openclaw = { emoji: nth(EMOJI, n), events: nth(EVENTS, n), requires: nth(REQUIRES, n) };
  if (n % 4 < 2) return `metadata: ${JSON.stringify({ openclaw })}`;
  if (n % 4 === 2) return `metadata:\n${JSON.stringify({ openclaw }, null, 2).replace(/^/gm, "  ")}`;
  const events = openclaw.events.map((event) => `      - ${event}`);
  return ["metadata:", "  openclaw:", `    emoji: "${openclaw.emoji}"`, "    events:", ...events].join("\n");
}

function hookMd(n: number): string {
  const purpose = `${nth(VERBS, n)} the ${nth(NOUNS, n)} of team ${n}`;
  const description = nth([`Will ${purpose}`, `"Daily: ${purpose}"`, `팀 ${n}의 기록을 정리합니다`], n);
  return `---
name: ${nameOf(n)}
description: ${description}
${n % 6 === 0 ? `homepage: https://hooks.example/${nameOf(n)}\n` : ""}${metadataOf(n)}
---

# ${nameOf(n)}

This hook will ${purpose}.

## Set-up

Turn it on with \`openclaw hooks enable ${nameOf(n)}\`.
`;
}

function entryOf(n: number): string {
  const settings = n % 8 === 3 ? `, env: { NOTES_FOLDER: "team-${n}-notes" }, limit: ${n}` : "";
  const heading = n % 20 === 0 ? `        // Teams ${n} to ${n + 19}\n` : "";
  return `${heading}        "${nameOf(n)}": { enabled: ${!isOff(n)}${settings} },${isOff(n) ? " // too chatty" : ""}`;
}

const openClawConfig = (numbers: number[]) => `{
  // Edited by hand.
  logging: { file: "~/.openclaw/logs/gateway.log" },
  gateway: { mode: "local", bind: "loopback", auth: { mode: "token", token: "many-hooks-gateway-token" } },
  hooks: {
    internal: {
      enabled: true,
      entries: {
${numbers.map(entryOf).join("\n")}
      },
    },
  },
}
`;

/** One in ten is in the workspace, and the rest are managed. Another one in ten is off. */
export function manyOpenClawHooks(count: number): ManyHooks {
  const folderOf = (n: number) => {
    const dir = `.openclaw/${n % 10 === 4 ? "workspace/" : ""}hooks/${nameOf(n)}`;
    const fault = isBroken(n) ? nth(FAULTS, Math.floor(n / 25)) : "";
    const files = { "HOOK.md": hookMd(n), ...handlerFiles(nameOf(n), n, fault) };
    return Object.entries(files).map(([file, text]) => [`${dir}/${file}`, text] as const);
  };
  return layOut(count, ".openclaw/openclaw.json", (numbers) => ({
    ".openclaw/openclaw.json": openClawConfig(numbers),
    ...Object.fromEntries(numbers.flatMap(folderOf)),
  }));
}

const TRIGGERS = [
  ["PreToolUse", "Bash"],
  ["PostToolUse", "Edit|Write"],
  ["UserPromptSubmit", undefined],
  ["PreToolUse", "Read|Grep"],
  ["SessionStart", "startup"],
  ["Stop", undefined],
  ["Notification", "permission_prompt"],
] as const;

const shellScript = (n: number) => `#!/bin/sh
# Will ${nth(VERBS, n)} the ${nth(NOUNS, n)} of team ${n}.
set -eu
input=$(cat)
log="$HOME/.claude/logs/${nameOf(n)}.log"
mkdir -p "$(dirname "$log")"
case "$input" in
  *team-${n}*) printf '%s\\n' "$input" >>"$log" ;;
esac
`;

/** All are in the user's settings, and each runs a script of its own name. A broken one's script is missing. */
export function manyClaudeCodeHooks(count: number): ManyHooks {
  const many = layOut(count, ".claude/settings.json", (numbers) => {
    const hooks: Record<string, object[]> = {};
    for (const n of numbers) {
      const [event, matcher] = nth(TRIGGERS, n);
      const command = `sh "$HOME/.claude/hooks/${nameOf(n)}.sh"`;
      const timeout = n % 3 === 0 ? 30 : undefined;
      (hooks[event] ??= []).push({ matcher, hooks: [{ type: "command", command, timeout }] });
    }
    const scripts = numbers
      .filter((n) => !isBroken(n))
      .map((n) => [`.claude/hooks/${nameOf(n)}.sh`, shellScript(n)]);
    return {
      ".claude/settings.json": `${JSON.stringify({ hooks }, null, 2)}\n`,
      ...Object.fromEntries(scripts),
    };
  });
  return { ...many, healthy: many.names.filter((name) => !many.broken.includes(name)) };
}
