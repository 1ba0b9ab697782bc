import path from "node:path";
import { eventFacts } from "@/lib/claude-code/events";
import type { Problem } from "@/lib/problem";
import { isInside, stat } from "@/server/files";
import { showPath, userHome } from "@/server/host";
import { code } from "@/server/wording";
import type { Install } from "../model";
import { scriptText, type Launch } from "../script";
import { hookFix, quote, type HookCheck, type Subject } from "./check";
import { isUnexpanded, wordFix } from "./quoting";

const BUILT_IN = new Set(
  `. : [ alias break builtin cd command continue declare echo eval exec exit export false getopts hash kill let local
  mapfile popd printf pushd pwd read readonly return set shift shopt source test time trap true type ulimit umask
  unset wait`.split(/\s+/),
);
/** A command that looks before it calls allows for what is absent. */
const LOOKS_FIRST = /\bcommand -v |\b(which|type|hash|test|uname)\b|\[ |OSTYPE/;

const isExecutable = (file: string) => ((stat(file)?.mode ?? 0) & 0o111) !== 0;

function isOnPath(name: string, { env, host }: Install): boolean {
  const dirs = (env.PATH ?? host.env.PATH)?.split(path.delimiter);
  return dirs?.some((dir) => isExecutable(path.join(dir, name))) ?? true;
}

const exists = (file: string, { host }: Install) =>
  host.drafts?.has(file) ? host.drafts.get(file) !== null : stat(file) !== undefined;

/** The folder that a relative path was written from, by the variable that names it. */
function anchorOf(
  { value = "" }: Launch,
  { entry, install }: Subject,
): { name: string; prefix: string } | undefined {
  const { project, host } = install;
  const anchors = [
    ...(entry.plugin ? [{ name: "CLAUDE_PLUGIN_ROOT", prefix: "", dir: entry.plugin.root }] : []),
    { name: "CLAUDE_PROJECT_DIR", prefix: "", dir: project },
    { name: "CLAUDE_PROJECT_DIR", prefix: ".claude/", dir: project },
    ...(entry.scope === "user"
      ? ["", ".claude/"].map((prefix) => ({ name: "HOME", prefix, dir: userHome(host) }))
      : []),
  ];
  return anchors.find(({ dir, prefix }) => exists(path.resolve(dir, prefix, value), install));
}

function relative(subject: Subject): Problem[] {
  const {
    entry,
    code: { launches },
    install,
  } = subject;
  const drifting = launches.filter(({ drifts, value }) => drifts && !isUnexpanded(value));
  const anchored = drifting.map((launch) => {
    const { value = "", file = "", span } = launch;
    const isAfterCd = file !== path.resolve(install.project, value);
    const { name, prefix } = anchorOf(launch, subject) ?? { name: "CLAUDE_PROJECT_DIR", prefix: "" };
    const rest = path.posix.join(prefix, value);
    const text = span ? `"$${name}/${rest.replace(/["$`\\]/g, "\\$&")}"` : `\${${name}}/${rest}`;
    return { ...launch, text, isMechanical: !isAfterCd && (span !== undefined || name !== "HOME") };
  });
  const [first] = anchored;
  if (!first) return [];
  const isMechanical = anchored.every((it) => it.isMechanical);
  const blocks =
    eventFacts(entry.event)?.exit2Blocks && first.role === "script"
      ? ", and an interpreter that exits with 2 for that blocks every time"
      : "";
  const advice = isMechanical
    ? `Write ${quote(first.text)}.`
    : 'Begin its path with `"$CLAUDE_PROJECT_DIR"`.';
  return [
    {
      code: "relative-path",
      severity: "warning",
      summary: `${quote(first.written)} is lost after a \`cd\``,
      message: `${quote(first.written)} is a relative path, looked up from the session's working folder. Once Claude changes folder it is not found${blocks}. ${advice}`,
      fix: isMechanical ? wordFix(subject, "Make the path absolute", anchored) : undefined,
    },
  ];
}

function missingProgram(name: string, { install }: Subject, place?: Problem["place"]): Problem[] {
  if (name.includes("/") ? exists(name, install) : isOnPath(name, install)) return [];
  const where = name.includes("/") ? "does not exist" : "is not on the PATH that Hookscope was started with";
  return [
    {
      code: "program-missing",
      // Claude Code may be started with another PATH.
      severity: name.includes("/") ? "error" : "warning",
      summary: `${quote(name)} is not installed`,
      message: `${quote(name)} ${where}. Install it, or give its whole path.`,
      ...(place && { place }),
    },
  ];
}

function firstLine(file: string, subject: Subject): Problem[] {
  const [line = ""] = scriptText(file, subject.install)?.split("\n", 1) ?? [];
  const place = { file, line: 1 };
  if (line.startsWith("\uFEFF#!")) {
    const message = `${showPath(subject.install.host, file)} begins with a byte order mark, which hides its \`#!\` line. Save it as UTF-8 without one.`;
    const summary = "Its script begins with a byte order mark";
    return [{ code: "script-bom", severity: "warning", summary, message, place }];
  }
  if (!line.startsWith("#!")) return [];
  if (line.endsWith("\r")) {
    const message = `${showPath(subject.install.host, file)} has Windows (CRLF) line endings, so its \`#!\` line names a program that does not exist. Save it with LF endings.`;
    const fix =
      file === subject.code.script?.path
        ? hookFix(subject, "Convert it to LF", { kind: "unix-line-endings" })
        : undefined;
    return [
      {
        code: "script-crlf",
        severity: "error",
        summary: "Its script has CRLF line endings",
        message,
        place,
        fix,
      },
    ];
  }
  const [program = "", ...args] = line.slice(2).trim().split(/\s+/);
  const named = program.endsWith("/env") ? args.find((arg) => !/^-|=/.test(arg)) : program;
  return named ? missingProgram(named, subject, place) : [];
}

function unstartable(launch: Launch, subject: Subject): Problem[] {
  const {
    entry,
    install,
    code: { shell, script },
  } = subject;
  const { file, value, role, conditional } = launch;
  const looksFirst = shell !== null && LOOKS_FIRST.test(entry.command);
  if (value === undefined || isUnexpanded(value)) return [];
  if (!shell && role === "program" && /\s/.test(value) && !(file && exists(file, install))) {
    const message =
      "With `args` there is no shell, so `command` is taken whole as a program's name. Move its other words into `args`.";
    return [
      { code: "program-missing", severity: "error", summary: "Its `command` is not one program", message },
    ];
  }
  if (file === undefined) {
    const setsPath =
      shell?.defined.has("PATH") ||
      shell?.calls.some(({ words }) => /^(\.|source|eval)$/.test(words[0]?.value ?? ""));
    const isExcused =
      role === "script" || value.includes("/") || BUILT_IN.has(value) || shell?.defined.has(value);
    return isExcused || setsPath || looksFirst || conditional ? [] : missingProgram(value, subject);
  }

  const shown = showPath(install.host, file);
  const name = code(path.basename(file));
  if (!exists(file, install)) {
    // A hook may well make what it goes on to run.
    if (looksFirst || (entry.plugin && isInside(entry.plugin.dataDir, file))) return [];
    const message = `${shown} does not exist, so the hook fails each time. Correct the path, or put the script there.`;
    return [
      {
        code: "script-missing",
        severity: conditional ? "warning" : "error",
        summary: `${name} does not exist`,
        message,
      },
    ];
  }
  if (role === "script") return [];
  if (stat(file)?.isDirectory()) {
    const message = `${shown} is a folder. Name the script in it, in quotes if its path has a space.`;
    return [{ code: "script-missing", severity: "error", summary: `${name} is a folder`, message }];
  }
  if (isExecutable(file) || install.host.drafts?.has(file)) return firstLine(file, subject);
  return [
    {
      code: "script-not-executable",
      severity: "error",
      summary: `${name} is not executable`,
      message: `${shown} may not be executed, so the hook fails each time, with exit code 126. Run \`chmod +x\` on it.`,
      place: { file },
      fix:
        file === script?.path
          ? hookFix(subject, "Make it executable", { kind: "make-executable" })
          : undefined,
    },
    ...firstLine(file, subject),
  ];
}

export const checkLaunches: HookCheck = (subject) => {
  const { launches, shell } = subject.code;
  if (shell?.error) return [];
  // Windows has neither modes nor `#!` lines, and its paths are not the shell's.
  const faults =
    process.platform === "win32" ? [] : launches.flatMap((launch) => unstartable(launch, subject));
  return [...new Map(faults.map((it) => [it.message, it])).values(), ...relative(subject)];
};
