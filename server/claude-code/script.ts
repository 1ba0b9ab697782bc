import path from "node:path";
import { FileCache } from "@/server/file-cache";
import { readText } from "@/server/files";
import { isInterpreter, isScriptName, rolesOf } from "./interpreters";
import type { Entry, Install } from "./model";
import { readShell, valueOf, type Lookup, type Shell, type Span } from "./shell";

/** A longer command is not parsed, and a larger script is not read. */
export const MAX_COMMAND_LENGTH = 20_000;
const MAX_SCRIPT_BYTES = 1024 * 1024;

/** A word of a command. In a handler with `args`, which no shell reads, it has no span. */
interface Token {
  written: string;
  /** Undefined if only running the command would tell. */
  value: string | undefined;
  span?: Span;
}

/** A program that a command starts, or a script that it hands to an interpreter. */
export interface Launch extends Token {
  role: "program" | "script";
  /** Undefined for a name that is looked up in PATH, and where it cannot be worked out. */
  file: string | undefined;
  /** It is looked up from wherever the session's working folder is by then. */
  drifts: boolean;
  conditional: boolean;
}

export interface Script {
  path: string;
  text: string;
}

/** What a command hook runs. For the other types it is all empty. */
export interface HookCode {
  /** Null where no POSIX shell reads the command. */
  shell: Shell | null;
  launches: Launch[];
  /** The first launch that is a text file: never a binary, nor a file that is only an argument. */
  script: Script | null;
}

/** The variables that name a folder, as the hook would see them. */
export function foldersOf({ plugin }: Entry, { project, host, env }: Install): Lookup {
  const folders = new Map([
    ["CLAUDE_PROJECT_DIR", project],
    ["CLAUDE_PLUGIN_ROOT", plugin?.root],
    ["CLAUDE_PLUGIN_DATA", plugin?.dataDir],
    ["CLAUDE_CONFIG_DIR", host.env.CLAUDE_CONFIG_DIR],
    ["HOME", env.HOME ?? host.env.HOME],
  ]);
  return (name) => folders.get(name);
}

export function argsOf({ handler: { args } }: Entry): string[] | null {
  return Array.isArray(args) ? args.filter((arg) => typeof arg === "string") : null;
}

/** With `args`, Claude Code itself fills in its own variables, and only in braces. */
function execToken(written: string, lookup: Lookup): Token {
  const value = written.replace(/\$\{(CLAUDE_\w+)\}/g, (whole, name: string) => lookup(name) ?? whole);
  return { written, value: /\$\{(CLAUDE_|user_config)/.test(value) ? undefined : value };
}

function launchesOf(calls: { tokens: Token[]; conditional: boolean }[], project: string): Launch[] {
  let folder: string | undefined = project;
  let drifts = true;
  const resolve = (file: string) => (path.isAbsolute(file) ? file : folder && path.resolve(folder, file));

  return calls.flatMap(({ tokens, conditional }) => {
    const [first, second] = tokens;
    if (first?.value === "cd" || first?.value === "pushd") {
      drifts &&= second?.value !== undefined && !path.isAbsolute(second.value);
      folder = second?.value === undefined ? undefined : resolve(second.value);
      return [];
    }
    const { programs, script } = rolesOf(tokens.map(({ value, written }) => value ?? written));
    return tokens.flatMap((token, index): Launch[] => {
      if (index !== script && !programs.includes(index)) return [];
      const { value } = token;
      const isPath = value !== undefined && (index === script || value.includes("/"));
      return [
        {
          ...token,
          role: index === script ? "script" : "program",
          file: isPath ? resolve(value) : undefined,
          drifts: isPath && drifts && !path.isAbsolute(value),
          conditional,
        },
      ];
    });
  });
}

const texts = new FileCache<string | undefined>();

/** Undefined for a file that is absent, too large or binary. */
export function scriptText(file: string, { host }: Install): string | undefined {
  if (host.drafts?.has(file)) return host.drafts.get(file) ?? undefined;
  return texts.get(file, () => {
    const text = readText(file, MAX_SCRIPT_BYTES);
    return text?.includes("\0") ? undefined : text;
  });
}

function scriptAmong(launches: Launch[], install: Install): Script | null {
  for (const { file, role } of launches) {
    if (file === undefined || isInterpreter(file)) continue;
    const text = scriptText(file, install);
    if (text === undefined || /^\.env|\.env$/.test(path.basename(file))) continue;
    // What is only sourced, such as a profile, is where credentials are kept.
    if (role === "program" || isScriptName(file) || text.startsWith("#!")) return { path: file, text };
  }
  return null;
}

export function readCode(entry: Entry, install: Install): HookCode {
  const { command, handler, type } = entry;
  if (type !== "command" || handler.shell === "powershell" || command.length > MAX_COMMAND_LENGTH)
    return { shell: null, launches: [], script: null };

  const args = argsOf(entry);
  const shell = args ? null : readShell(command);
  const folders = foldersOf(entry, install);
  const lookup: Lookup = (name) => (shell?.defined.has(name) ? undefined : folders(name));
  const calls = shell?.calls.map(({ words, conditional }) => ({
    conditional,
    tokens: words.map((word) => ({ written: word.text, value: valueOf(word, lookup), span: word })),
  })) ?? [{ conditional: false, tokens: [command, ...(args ?? [])].map((it) => execToken(it, lookup)) }];

  const launches = launchesOf(calls, install.project);
  const ownFirst = launches.filter((_, index) => !/^(\.|source)$/.test(launches[index - 1]?.value ?? ""));
  return { shell, launches, script: scriptAmong([...ownFirst, ...launches], install) };
}
