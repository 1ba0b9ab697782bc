import type { Problem } from "@/lib/problem";
import { code, codeList } from "@/server/wording";
import { commandFix, distinct, type HookCheck, type Subject } from "./check";
import { linesOf, mentions, readsInput, type Line } from "./source";

/** What Claude Code sets for a hook, or reads itself and so may be passed on. */
const REAL =
  /^CLAUDE_(CODE_\w+|PROJECT_DIR|PLUGIN_(ROOT|DATA|OPTION_\w+)|SKILL_DIR|ENV_FILE|CONFIG_DIR|EFFORT|PID|JOB_DIR)$/;

/** The names that people expect, without `CLAUDE_`, each with the field of the input that has the value. */
const FIELDS: [RegExp, string][] = [
  [
    /^(TOOL_(INPUT_|ARG_)?|(EDITED|CHANGED|MODIFIED)_)?(FILES?|FILE_?PATHS?|FILE_?NAME)$|^TOOL_(INPUT_)?PATH$/i,
    ".tool_input.file_path",
  ],
  [/^(TOOL_(INPUT_|ARG_)?|BASH_)?COMMAND$/i, ".tool_input.command"],
  [/^TOOL(_NAME)?$/, ".tool_name"],
  [/^TOOL_(INPUT|ARGS|ARGUMENTS|PARAMS|PARAMETERS)(_\w+)?$/, ".tool_input"],
  [/^TOOL_(OUTPUT|RESULT|RESPONSE|EXIT_CODE)(_\w+)?$/, ".tool_response"],
  [/^TOOL_USE_ID$/, ".tool_use_id"],
  [/^(USER_)?PROMPT$|^USER_(INPUT|MESSAGE)$/, ".prompt"],
  [/^(NOTIFICATION|(NOTIFICATION_)?MESSAGE)$/, ".message"],
  [/^(SESSION|CONVERSATION)_ID$/, ".session_id"],
  [/^TRANSCRIPT(_PATH)?$/, ".transcript_path"],
  [/^(HOOK_)?EVENT(_NAME|_TYPE)?$|^HOOK_TYPE$/, ".hook_event_name"],
  [/^(CWD|WORKING_DIR(ECTORY)?)$/, ".cwd"],
  [/^(HOOK_)?(INPUT|DATA|PAYLOAD)$|^ARGUMENTS$/, "."],
];
const PROJECT_DIR = /^(CLAUDE_)?(PROJECT|WORKSPACE|REPO)(_?(ROOT|DIR|PATH|FOLDER|DIRECTORY))$/;

const READ_IN_SCRIPT =
  /(?:\$\{?(?:env:)?|\b(?:environ(?:\.get)?|[gG]etenv|env(?:\.get)?|ENV(?:\.fetch)?)[.[({]\s*["']?)((?:CLAUDE|TOOL)_\w+)/g;

const fieldOf = (name: string) => FIELDS.find(([pattern]) => pattern.test(name.replace(/^CLAUDE_/, "")))?.[1];

interface Use {
  name: string;
  place?: Line["place"];
}

function unsetUses({ code: { shell }, install }: Subject, lines: Line[]): Use[] {
  const isSourcing = shell?.calls.some(({ words }) => /^(\.|source|eval)$/.test(words[0]?.value ?? ""));
  const inCommand = (shell?.expansions ?? []).filter(({ name, hasFallback }) => {
    if (name === "BASH_COMMAND") return false;
    if (fieldOf(name)) return hasFallback ? !readsInput(lines) : !isSourcing;
    return !hasFallback && !isSourcing && (name.startsWith("CLAUDE_") || PROJECT_DIR.test(name));
  });
  // A script that reads its input as well may have these only as a fallback.
  const isReader = readsInput(lines);
  const inCode = lines.flatMap(({ text, place }) =>
    [...text.matchAll(READ_IN_SCRIPT)].flatMap(([written, name = ""]) => {
      const isRelied = !isReader || (written.startsWith("$") && !/:-|-[nz] /.test(text));
      return isRelied && fieldOf(name) ? [{ name, place }] : [];
    }),
  );
  const isSet = (name: string) =>
    REAL.test(name) ||
    name in install.env ||
    name in install.host.env ||
    shell?.defined.has(name) ||
    mentions(lines, new RegExp(String.raw`\b${name}=|\b(read|for) [\w -]*\b${name}\b`));
  const uses = new Map([...inCode, ...inCommand].map((use): [string, Use] => [use.name, use]));
  return [...uses.values()].filter(({ name }) => !isSet(name));
}

function fromInput(subject: Subject, uses: Use[], lines: Line[]): Problem[] {
  const [first] = uses;
  if (!first) return [];
  const names = uses.map(({ name }) => name);
  const reading = (name: string) => `jq -r '${fieldOf(name) ?? "."} // empty'`;
  const exports = names.map((name) => `export ${name}="$(printf %s "$hook_input" | ${reading(name)})"; `);
  const text =
    uses.length === 1
      ? `export ${first.name}="$(${reading(first.name)})"; `
      : `hook_input=$(cat); ${exports.join("")}`;
  const isMechanical = subject.code.shell && !readsInput(lines) && names.every(fieldOf);
  const advice = fieldOf(first.name)
    ? `The data comes as JSON on stdin: read it with ${code(`jq -r '${fieldOf(first.name) ?? ""}'`)}.`
    : "An event's data comes as JSON on stdin. Set a variable of your own under `env` in the settings.";
  return [
    {
      code: "variable-never-set",
      severity: "warning",
      summary: `${code(`$${first.name}`)} is never set`,
      message: `Claude Code does not set ${codeList(
        names.map((name) => `$${name}`),
        "or",
      )}, so the hook gets an empty text. ${advice}`,
      ...(first.place && { place: first.place }),
      fix: isMechanical
        ? commandFix(subject, "Read it from stdin with jq", [{ pos: 0, end: 0, text }])
        : undefined,
    },
  ];
}

function misnamedProject(subject: Subject, names: string[]): Problem[] {
  const [name] = names;
  if (!name) return [];
  const {
    entry,
    code: { shell },
  } = subject;
  const edits = (shell?.expansions ?? [])
    .filter((it) => names.includes(it.name))
    .map((it) => ({
      ...it,
      text: entry.command.slice(it.pos, it.end).replace(it.name, "CLAUDE_PROJECT_DIR"),
    }));
  const isInPath = subject.code.launches.some(({ written }) => written.includes(name));
  return [
    {
      code: "variable-never-set",
      severity: isInPath && name.startsWith("CLAUDE_") ? "error" : "warning",
      summary: `${code(`$${name}`)} is never set`,
      message: `Claude Code does not set ${code(`$${name}`)}. The project's folder is in \`$CLAUDE_PROJECT_DIR\`.`,
      fix: commandFix(subject, "Use CLAUDE_PROJECT_DIR", edits),
    },
  ];
}

function outOfPlace({ entry, code: { shell } }: Subject): Problem[] {
  const used = distinct((shell?.expansions ?? []).filter((it) => !it.hasFallback).map(({ name }) => name));
  const name = used.find((it) => /^CLAUDE_PLUGIN_(ROOT|DATA)$/.test(it) && !shell?.defined.has(it));
  if (!name || entry.plugin || entry.owner) return [];
  return [
    {
      code: "plugin-variable-outside-plugin",
      severity: "error",
      summary: `${code(`$${name}`)} is only for plugins`,
      message: `${code(`$${name}`)} is set only for a plugin's own hooks, so this command cannot run from a settings file. Use \`"$CLAUDE_PROJECT_DIR"\` or the whole path.`,
    },
  ];
}

export const checkVariables: HookCheck = (subject) => {
  const lines = linesOf(subject);
  const uses = unsetUses(subject, lines);
  const forProject = uses.map(({ name }) => name).filter((name) => PROJECT_DIR.test(name));
  const forInput = uses.filter(({ name }) => !forProject.includes(name));
  return [
    ...outOfPlace(subject),
    ...misnamedProject(subject, forProject),
    ...fromInput(subject, forInput, lines),
  ];
};
