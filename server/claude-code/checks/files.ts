import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import { EVENT_NAMES, isEventName } from "@/lib/claude-code/events";
import { HANDLER_TYPES, HANDLERS, isEditableScope, isHandlerType } from "@/lib/claude-code/handlers";
import type { Fix, Problem } from "@/lib/problem";
import { stat } from "@/server/files";
import { garbledText } from "@/server/garbled";
import { showPath } from "@/server/host";
import { code, counted, nearest } from "@/server/wording";
import type { Entry, Flaw, FlawCause, Install, SettingsFile } from "../model";
import { distinct, hookFix, patchFix, quote, type HookCheck, type InstallCheck, type Subject } from "./check";
import { meantEvent } from "./spelling";

const REPAIRS = {
  comment: ["Take the comments out", "strict-json"],
  "trailing-comma": ["Take the trailing commas out", "strict-json"],
  "missing-hooks-array": ["Add the missing list", "wrap-handlers"],
  "wrong-shape": ["Add the missing list", "wrap-handlers"],
  "misplaced-hooks": ["Park those hooks instead", "park-stashed"],
} as const satisfies Partial<Record<FlawCause, [label: string, repair: string]>>;

const isRepairable = (cause: FlawCause): cause is keyof typeof REPAIRS => cause in REPAIRS;

export function skippedFileOf({ file, parked }: Entry, { files }: Install): SettingsFile | undefined {
  return parked ? undefined : files.find((it) => it.path === file && it.skipped);
}

function fileFix(flaw: Flaw, file: string, { files, hooks }: Install): Fix | undefined {
  const { cause, jsonPath } = flaw;
  const holder = files.find((it) => it.path === file && isEditableScope(it.scope));
  if (!holder) return undefined;
  if (cause === "unknown-event") {
    const from = String(jsonPath[1]);
    const to = meantEvent(from);
    return to ? { label: `Rename to ${to}`, intent: { kind: "rename-event", file, from, to } } : undefined;
  }
  const [, event = ""] = jsonPath;
  const value = jsonPath.reduce<unknown>((held, step) => Reflect.get(Object(held), step), holder.value);
  // A command by itself, or an object where a list of them should be.
  const isWrappable =
    isEventName(String(event)) &&
    (typeof value === "string" ||
      hooks.some((it) => it.file === file && isDeepStrictEqual(it.dropped, flaw)));
  if (!isRepairable(cause) || (cause === "wrong-shape" && !isWrappable)) return undefined;
  const [label, repair] = REPAIRS[cause];
  return { label, intent: { kind: "repair-file", file, repair } };
}

/** A number or a truth value that was written in quotes. */
function unquoted(value: unknown): number | boolean | undefined {
  if (value === "true" || value === "false") return value === "true";
  const [, count, unit] = (typeof value === "string" && /^([1-9]\d*) ?(s|ms)?$/.exec(value)) || [];
  return count ? Math.ceil(Number(count) / (unit === "ms" ? 1000 : 1)) : undefined;
}

function entryFix(subject: Subject, { cause, jsonPath }: Flaw): Fix | undefined {
  const { handler, group, type } = subject.entry;
  if (cause === "bad-matcher") {
    const names: unknown[] = [group.matcher ?? []].flat();
    if (!names.every((it) => typeof it === "string")) return undefined;
    const matcher = names.join("|") || "*";
    return patchFix(subject, `Use ${matcher}`, { matcher });
  }
  if (!isHandlerType(type)) {
    const meant = nearest(type, HANDLER_TYPES) ?? HANDLER_TYPES.find((it) => HANDLERS[it].main in handler);
    return meant ? patchFix(subject, `Set type to ${meant}`, { set: { type: meant } }) : undefined;
  }
  if (cause !== "bad-field") return undefined;
  const key = String(jsonPath.at(-1));
  const value = unquoted(handler[key]);
  if (value !== undefined) return patchFix(subject, `Set ${key} to ${value}`, { set: { [key]: value } });
  const others = Object.keys(handler).filter((it) => it !== key);
  const slip = nearest(key, others) ?? others.find((it) => ["cmd", "script", "run", "bash"].includes(it));
  return slip && !(key in handler)
    ? hookFix(subject, `Rename to ${key}`, {
        kind: "move-key",
        from: ["handler", slip],
        to: ["handler", key],
      })
    : undefined;
}

function worded({ cause, jsonPath, message }: Flaw): Pick<Problem, "code" | "summary" | "message"> {
  if (cause === "unknown-event") {
    const event = String(jsonPath[1]);
    const meant = meantEvent(event);
    const hint = meant ? `Did you mean ${code(meant)}?` : `The Events page lists all ${EVENT_NAMES.length}.`;
    const summary = `${quote(event)} is not an event`;
    return {
      code: cause,
      summary,
      message: `${summary}, so its hooks never run. Names are case-sensitive. ${hint}`,
    };
  }
  if (cause === "missing-hooks-array")
    return { code: cause, summary: "It lacks the inner `hooks` list", message };
  if (cause === "ignored") return { code: cause, summary: "Claude Code leaves it out", message };
  if (cause === "limit") return { code: "file-not-read", summary: "A file is too large to show", message };
  return {
    code: cause === "duplicate-key" ? cause : "malformed",
    summary: message.replace(/\.$/, ""),
    message,
  };
}

function skipping({ path: file }: SettingsFile, flaw: Flaw, install: Install): Problem {
  const { length } = install.hooks.filter((it) => it.file === file && !it.parked);
  const lost = length > 0 ? `its ${counted(length, "hook")} and every other setting` : "every setting";
  return {
    code: "file-skipped",
    severity: "error",
    summary: `Claude Code skips all of ${code(path.basename(file))}`,
    message: `${flaw.message} So Claude Code skips ${showPath(install.host, file)} whole, with ${lost}.`,
    place: { file, line: flaw.line },
    fix: fileFix(flaw, file, install),
  };
}

export const checkFound: HookCheck = (subject) => {
  const { entry, install } = subject;
  const { dropped, file } = entry;
  const holder = skippedFileOf(entry, install);
  const problems: Problem[] = [];
  if (dropped) {
    const { message, ...words } = worded(dropped);
    const isFileLost = isDeepStrictEqual(dropped, holder?.skipped);
    const repair = entry.parked ? undefined : fileFix(dropped, file, install);
    problems.push({
      ...words,
      severity: "error",
      message: isFileLost ? `${message} Until then Claude Code skips the whole file.` : message,
      place: { file, line: dropped.line ?? entry.line },
      fix: repair ?? (dropped.cause === "unknown-event" ? undefined : entryFix(subject, dropped)),
    });
  }
  if (holder?.skipped && !isDeepStrictEqual(dropped, holder.skipped))
    problems.push(skipping(holder, holder.skipped, install));
  return problems;
};

export const checkFiles: InstallCheck = (install) => {
  const onHooks = new Set(install.hooks.map(({ file, dropped }) => JSON.stringify([file, dropped])));
  return install.files
    .filter(({ plugin }) => plugin?.enabled !== false)
    .flatMap((file) =>
      file.flaws.flatMap((flaw): Problem[] => {
        if (flaw.cause !== "limit" && isDeepStrictEqual(flaw, file.skipped))
          return [skipping(file, flaw, install)];
        // One repair takes out every comment and comma.
        if (
          ["comment", "trailing-comma"].includes(flaw.cause) ||
          onHooks.has(JSON.stringify([file.path, flaw]))
        )
          return [];
        const place = { file: file.path, line: flaw.line };
        return [{ ...worded(flaw), severity: "warning", place, fix: fileFix(flaw, file.path, install) }];
      }),
    );
};

export const checkEncodings: InstallCheck = ({ files, host }) =>
  files
    .filter(({ format, skipped, plugin }) => format === "json" && !skipped && plugin?.enabled !== false)
    .flatMap(({ path: file, text }) => garbledText(host, file, text ?? ""));

/** Where people expect hooks to be read from, because a plugin's are. */
const STRAY_FILES = ["hooks.json", "hooks/hooks.json"];

export const checkStrayFiles: InstallCheck = ({ paths, project, host, files }) =>
  distinct([paths.configDir, path.join(project, ".claude")])
    .flatMap((dir) => STRAY_FILES.map((name) => ({ dir, file: path.join(dir, name) })))
    .filter(({ file }) => stat(file)?.isFile() && !files.some((it) => it.path === file))
    .map(({ dir, file }) => ({
      code: "file-ignored",
      severity: "warning",
      summary: "Claude Code does not read `hooks.json` here",
      message: `Only a plugin has a \`hooks.json\`, so no hook in ${showPath(host, file)} runs. Move them under \`hooks\` in ${showPath(host, path.join(dir, "settings.json"))}.`,
      place: { file },
    }));
