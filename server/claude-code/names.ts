import { textField, type RawHandler } from "@/lib/claude-code/handlers";
import { MASK } from "@/lib/settings";
import { fileName } from "@/lib/text";
import type { Mask } from "@/server/changes/redact/rules";
import { isList } from "./read/values";
import { isShell, readShell } from "./shell";

const MAX_LENGTH = 48;
const MAX_PARSED = 10_000;

const SCRIPT = /\.(sh|bash|zsh|py|[cm]?[jt]s|rb|pl|php|ps1|cmd|bat|lua|go)$/i;
/** These run what follows them. */
const RUNNER =
  /^((ba|da|z)?sh|node|python[\d.]*|ruby|perl|php|pwsh|powershell|deno|bunx?|npx|tsx|uvx?|pipx|poetry|env|exec|xargs|timeout|nohup|sudo|run|dlx|-.*|\d+s?|\{\}|\w+=.*)$/;
/** Their name says little without the word that follows. */
const HAS_VERBS = /^(npm|pnpm|yarn|git|make|just|cargo|go|docker|gh|ruff|biome|dotnet|terraform)$/;
/** These prepare for the program that does the work, the least telling first. */
const PLUMBING = [
  /^(cd|\[|test|set|export|read|exit|true|false|:|command|which)$/,
  /^(jq|grep|cat|sed|awk|tr|cut|head|tail|tee|date|mkdir)$/,
  /^(echo|printf)$/,
];
/** A script's name that needs the folder or argument beside it. */
const VAGUE = /^(index|main|run|cli|hooks?|run-hook)$/;
const PLAIN_WORD = /^[\p{L}][\p{L}:_-]{1,24}$/u;

function callName(words: string[]): string {
  const start = words.findIndex((word) => !RUNNER.test(fileName(word)));
  const isInline = /^-\w*[ce]$|^-Command$/i.test(words[start - 1] ?? "");
  const [first = "", ...rest] = start < 0 || isInline ? words.slice(0, 1) : words.slice(start);
  const program = fileName(first).replace(/(?<=.)@.*/, "");
  const stem = program.replace(SCRIPT, "");
  const verb = rest.find((word) => !RUNNER.test(word)) ?? "";
  const wantsVerb = HAS_VERBS.test(program) || VAGUE.test(stem);
  return wantsVerb && PLAIN_WORD.test(verb) ? `${stem} ${verb}` : stem;
}

function commandName(command: string): string {
  const calls = readShell(command.slice(0, MAX_PARSED)).calls.map(({ words }) =>
    words.map(({ value }) => value),
  );
  const weight = (words: string[]) => {
    const name = callName(words);
    const plumbing = PLUMBING.findIndex((names) => names.test(name));
    if (plumbing >= 0) return plumbing;
    return RUNNER.test(name) ? PLUMBING.length : PLUMBING.length + 1;
  };
  const [main] = calls.toSorted((a, b) => weight(b) - weight(a));
  if (!main) return "";
  const [program = "", flag = "", body] = main;
  if (isShell(program) && /^-\w*c$/.test(flag) && body) return commandName(body);
  const name = callName(main);
  // What is printed or read says more than `echo` or `cat` does.
  const object = main.slice(1).find((word) => !word.startsWith("-"));
  if (name === "cat" && object) return `cat ${fileName(object)}`;
  return name === "echo" && object && !/[${]/.test(object) ? `echo ${object}` : name;
}

function shorten(text: string): string {
  const letters = Array.from(
    text
      .replaceAll(MASK, "")
      .replace(/[\s\p{Cc}]+/gu, " ")
      .trim(),
  );
  if (letters.length <= MAX_LENGTH) return letters.join("");
  return `${letters
    .slice(0, MAX_LENGTH)
    .join("")
    .replace(/(?<=.{20}) \S*$/, "")}…`;
}

function describe(handler: RawHandler, action: string, mask: Mask): string {
  if (handler.type === "mcp_tool") return mask(action);
  // A URL's path and query are where webhooks keep their secret.
  if (handler.type === "http") return URL.canParse(action) ? `POST ${mask(new URL(action).host)}` : "";
  if (textField(handler, "prompt") === action) {
    return (
      mask(action.slice(0, MAX_PARSED))
        .replace(/\$ARGUMENTS/g, "")
        .split(/(?<=[\p{L}]{2})[.:。](?:\s|$)/u)[0] ?? ""
    );
  }
  const command = mask(action.slice(0, MAX_PARSED));
  if (!isList(handler.args)) return commandName(command);
  return callName([command, ...handler.args.filter((arg) => typeof arg === "string").map(mask)]);
}

/** What a card calls a hook. `action` is its command without the trace wrapper, its URL or its prompt. */
export function nameOf(handler: RawHandler, action: string, mask: Mask): string {
  const status = mask(textField(handler, "statusMessage") ?? "").replace(/(\.{3}|…)\s*$/, "");
  return shorten(status) || shorten(describe(handler, action, mask)) || "Unnamed hook";
}
