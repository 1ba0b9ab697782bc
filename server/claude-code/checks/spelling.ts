import { EVENT_NAMES } from "@/lib/claude-code/events";
import { FORMER_TOOL_NAMES, TOOL_NAMES } from "@/lib/claude-code/matcher";
import { nearest } from "@/server/wording";

/** No name is near this long, and comparing costs by length. */
const MAX_NAME_LENGTH = 200;

export const fold = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** Each name, by the folded words that people and other agents use for it. */
const byAlias = (aliases: Record<string, string>) =>
  new Map(Object.entries(aliases).flatMap(([name, words]) => words.split(" ").map((word) => [word, name])));

const EVENT_ALIASES = byAlias({
  PreToolUse: "pretool beforetool beforetooluse pretoolcall beforeshellexecution preedit prewrite precommit",
  PostToolUse: "posttool aftertool aftertooluse posttoolcall afterfileedit postedit postwrite",
  UserPromptSubmit: "userprompt promptsubmit beforesubmitprompt userpromptsubmitted preprompt",
  SessionStart: "start startup onstart presession",
  SessionEnd: "end exit sessionstop postsession",
  Stop: "onstop agentstop postresponse",
  Notification: "notify",
});

const TOOL_ALIASES = byAlias({
  Bash: "shell terminal command execute runcommand runshellcommand",
  Edit: "multiedit update strreplace strreplaceeditor editfile fileedit applypatch",
  Write: "create createfile writefile filewrite",
  Read: "view readfile fileread notebookread",
  Glob: "ls",
  Grep: "search",
  WebFetch: "fetch",
  Agent: "subagent",
  Skill: "slashcommand",
});

/** Tools of earlier releases. Settings keep them beside today's, and that does no harm. */
export const RETIRED_TOOLS = [
  "MultiEdit",
  "LS",
  "NotebookRead",
  "TodoRead",
  "BashOutput",
  "KillBash",
  "SlashCommand",
];

export const isTool = (name: string) => TOOL_NAMES.includes(name) || FORMER_TOOL_NAMES.has(name);

export function slipFor(given: string, names: readonly string[]): string | undefined {
  return given.length > MAX_NAME_LENGTH ? undefined : nearest(given, names);
}

export const meantEvent = (given: string) => EVENT_ALIASES.get(fold(given)) ?? slipFor(given, EVENT_NAMES);

export function meantTool(given: string): string | undefined {
  const names = [...TOOL_NAMES, ...FORMER_TOOL_NAMES.keys()];
  const letters = (name: string) => fold(name).split("").sort().join("");
  const jumbled = names.find((name) => name.length === given.length && letters(name) === letters(given));
  return TOOL_ALIASES.get(fold(given)) ?? jumbled ?? slipFor(given.replace(/(?<=.)Tool$/, ""), names);
}

/** The names that `given` is only the start or the end of. */
export function wholesOf(given: string, names: readonly string[]): string[] {
  const part = fold(given);
  return part.length < 3
    ? []
    : names.filter((name) => fold(name).startsWith(part) || fold(name).endsWith(part));
}
