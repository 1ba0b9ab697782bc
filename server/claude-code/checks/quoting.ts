import path from "node:path";
import { isEditableScope } from "@/lib/claude-code/handlers";
import type { Problem } from "@/lib/problem";
import { realPath } from "@/server/files";
import { code, codeList } from "@/server/wording";
import { argsOf, foldersOf } from "../script";
import type { Expansion } from "../shell";
import { commandFix, distinct, patchFix, quote, type HookCheck, type Subject } from "./check";

/** To these a path in two pieces is no worse than one. */
const PRINTERS = ["echo", "printf"];

/** Claude Code gives commands to `/bin/sh`, which is bash on macOS and Fedora. */
const shIsPlain = () => /^(dash|busybox)$/.test(path.basename(realPath("/bin/sh") ?? ""));

export const checkSyntax: HookCheck = (subject) => {
  const { shell } = subject.code;
  if (shell?.error) {
    const message = `The shell cannot read this command: ${quote(shell.error)}. It exits with 2 for that, which blocks wherever a hook can.`;
    return [{ code: "shell-syntax", severity: "error", summary: "Its command has a syntax error", message }];
  }
  if (!shell?.bashisms.length || !shIsPlain()) return [];
  const { command } = subject.entry;
  const quotes = [...command.matchAll(/'/g)].map(({ index }) => ({
    pos: index,
    end: index + 1,
    text: String.raw`'\''`,
  }));
  const ends = [
    { pos: command.length, end: command.length, text: "'" },
    { pos: 0, end: 0, text: "bash -c '" },
  ];
  const used = codeList(distinct(shell.bashisms));
  return [
    {
      code: "bash-syntax",
      severity: "warning",
      summary: `\`/bin/sh\` does not know ${used}`,
      message: `Claude Code runs commands with \`/bin/sh\`, which on this machine is not bash and does not know ${used}. Run it with \`bash -c\`, or put it in a script.`,
      fix: commandFix(subject, "Run it with bash", [...quotes, ...ends]),
    },
  ];
};

function unquoted(subject: Subject): Problem[] {
  const {
    entry,
    install,
    code: { shell },
  } = subject;
  const folderOf = foldersOf(entry, install);
  const hasSpace = ({ name }: Expansion) => /\s/.test(folderOf(name) ?? "");
  const isPrinted = ({ pos }: Expansion) =>
    PRINTERS.includes(
      shell?.calls.findLast((call) => call.pos <= pos && pos < call.end)?.words[0]?.value ?? "",
    );
  const loose = (shell?.expansions ?? []).filter(
    (it) => it.splits && folderOf(it.name) && (it.name !== "HOME" || hasSpace(it)) && !isPrinted(it),
  );
  const split = loose.find(hasSpace);
  const shown = split ?? loose[0];
  // Where it works, only its author need know.
  if (!shown || (!split && !isEditableScope(entry.scope))) return [];

  const written = ({ pos, end }: Expansion) => entry.command.slice(pos, end);
  const cause = split
    ? `is ${quote(folderOf(split.name) ?? "")}, which the shell splits at the space, so the path is never found`
    : "has no quotes. That works here, but not for anyone whose path has a space";
  const edits = loose.map((it) => ({ ...it, text: `"${written(it)}"` }));
  return [
    {
      code: "unquoted-variable",
      severity: split ? "error" : "info",
      summary: `${code(`$${shown.name}`)} needs quotes`,
      message: `${quote(written(shown))} ${cause}. Write ${quote(`"${written(shown)}"`)}.`,
      fix: commandFix(subject, "Add the quotes", edits),
    },
  ];
}

const LITERAL_FOLDER = /^(?:~|\$\{?(HOME|CLAUDE_PROJECT_DIR)\}?|%(CLAUDE_PROJECT_DIR)%)(\/[^"$`\\]*)$/;

/** Whether a path still begins with a folder's name once the shell is done with it. */
export const isUnexpanded = (value: string | undefined) => LITERAL_FOLDER.test(value ?? "");

function unexpanded(subject: Subject): Problem[] {
  const launch = subject.code.launches.find(({ value }) => isUnexpanded(value));
  if (!launch) return [];
  const { written, value = "", span } = launch;
  const [, dollar, percent, rest = ""] = LITERAL_FOLDER.exec(value) ?? [];
  const name = dollar ?? percent ?? "HOME";
  const meant = span ? `"$${name}${rest}"` : name === "HOME" ? null : `\${${name}}${rest}`;
  const cause = span
    ? "The shell fills in `~` only outside quotes, and `$NAME` only outside single quotes"
    : "With `args` there is no shell, and only `${CLAUDE_PROJECT_DIR}` in braces is filled in";
  const label = "Have it filled in";
  return [
    {
      code: "path-not-expanded",
      severity: "error",
      summary: `${quote(written)} is taken as it stands`,
      message: `${cause}, so ${quote(written)} is never found. Write ${meant ? quote(meant) : "the whole path"}.`,
      fix: meant === null ? undefined : wordFix(subject, label, [{ ...launch, text: meant }]),
    },
  ];
}

/** Replaces whole words, in a shell command or among `args`. */
export function wordFix(
  subject: Subject,
  label: string,
  words: (Subject["code"]["launches"][number] & { text: string })[],
) {
  const args = argsOf(subject.entry);
  if (!args)
    return commandFix(
      subject,
      label,
      words.flatMap(({ span, text }) => (span ? [{ pos: span.pos, end: span.end, text }] : [])),
    );
  const mended = (word: string) => words.find(({ written }) => written === word)?.text ?? word;
  return patchFix(subject, label, {
    set: { command: mended(subject.entry.command), args: args.map(mended) },
  });
}

export const checkQuoting: HookCheck = (subject) => [...unquoted(subject), ...unexpanded(subject)];
