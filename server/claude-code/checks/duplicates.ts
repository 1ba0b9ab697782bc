import { isEditableScope } from "@/lib/claude-code/handlers";
import { parseMatcher } from "@/lib/claude-code/matcher";
import type { Problem } from "@/lib/problem";
import { lineFinder } from "@/server/changes/json5/locate";
import { showPath } from "@/server/host";
import { code, codeList, someOf } from "@/server/wording";
import { matchesSubject, valuesTaken } from "../match";
import type { Entry, Install, JsonPath, SettingsFile } from "../model";
import type { HookCheck, InstallCheck } from "./check";
import { skippedFileOf } from "./files";
import { isOn } from "./switches";

/** Twins are compared pair by pair, so only the first of a great many. */
const MAX_TWINS = 20;

const isLoaded = (entry: Entry, install: Install) =>
  isOn(entry) && !entry.dropped && !skippedFileOf(entry, install);

function overlap(event: string, matchers: (string | undefined)[]): boolean {
  const parsed = matchers.map((matcher) => parseMatcher(event, matcher));
  if (matchers[0] === matchers[1] || parsed.some(({ kind }) => kind === "all")) return true;
  const named = parsed.flatMap((it) => (it.kind === "names" ? it.names : []));
  const [first = [], second = []] = matchers.map((matcher = "") => valuesTaken(event, matcher));
  return (
    first.some((value) => second.includes(value)) ||
    named.some((name) => matchers.every((matcher) => matchesSubject(event, matcher, name)))
  );
}

function identityOf({ event, type, handler, plugin, owner }: Entry): string {
  const { command, args, url } = handler;
  return JSON.stringify([event, type, command, args, url, handler.if ?? "", plugin?.id, owner]);
}

export function twinsOf(install: Install): (entry: Entry) => Entry[] {
  const alike = new Map<string, Entry[]>();
  for (const entry of install.hooks) {
    if (!["command", "http"].includes(entry.type) || !isLoaded(entry, install)) continue;
    const key = identityOf(entry);
    alike.set(key, [...(alike.get(key) ?? []), entry].slice(0, MAX_TWINS));
  }
  return (entry) =>
    isLoaded(entry, install)
      ? (alike.get(identityOf(entry)) ?? []).filter(
          (other) => other !== entry && overlap(entry.event, [entry.matcher, other.matcher]),
        )
      : [];
}

export const checkDuplicates: HookCheck = ({ entry, twins, install }) => {
  const [twin] = twins;
  if (!twin) return [];
  const where = `${showPath(install.host, twin.file)}${twin.line ? `, line ${twin.line}` : ""}`;
  const differing = ["timeout", "async"].filter((key) =>
    twins.some((it) => it.handler[key] !== entry.handler[key]),
  );
  const conflict =
    differing.length > 0 ? ` They differ in ${codeList(differing)}, and only one copy's counts.` : "";
  return [
    {
      code: "duplicate",
      severity: conflict ? "warning" : "info",
      summary: "Has a duplicate, and the two run once",
      message: `The same ${entry.type === "http" ? "URL" : "command"} is also in ${where}. Where both match, Claude Code runs it once, and turning one off leaves the other running.${conflict}`,
    },
  ];
};

interface Empty {
  event: string;
  matcher?: string;
  jsonPath: JsonPath;
}

const isEmptyList = (value: unknown) => Array.isArray(value) && value.length === 0;

function emptiesIn({ value: { hooks } }: SettingsFile): Empty[] {
  return Object.entries(hooks ?? {}).flatMap(([event, groups]): Empty[] => {
    if (isEmptyList(groups)) return [{ event, jsonPath: ["hooks", event] }];
    return (Array.isArray(groups) ? groups : []).flatMap((group: Record<string, unknown> | null, index) => {
      const matcher = typeof group?.matcher === "string" ? group.matcher : undefined;
      return isEmptyList(group?.hooks) ? [{ event, matcher, jsonPath: ["hooks", event, index] }] : [];
    });
  });
}

/** An empty list that leaves no hook running is only a leftover, and goes unremarked. */
export const checkEmptyOverrides: InstallCheck = (install) =>
  install.files
    .filter(({ scope, skipped }) => isEditableScope(scope) && !skipped)
    .flatMap((file) =>
      emptiesIn(file).flatMap(({ event, matcher, jsonPath }): Problem[] => {
        const running = install.hooks.filter(
          (it) =>
            it.file !== file.path &&
            it.event === event &&
            isLoaded(it, install) &&
            overlap(event, [matcher, it.matcher]),
        );
        if (running.length === 0) return [];
        const own = running.filter(({ scope }) => isEditableScope(scope)).map(({ id }) => id);
        const plugins = running.flatMap(({ plugin }) => plugin?.id ?? []);
        const remedy = plugins[0]
          ? `A plugin's hooks stop only with the plugin: run ${code(`claude plugin disable ${plugins[0]}`)}.`
          : "Turn a hook off by its own switch.";
        const names = running.map(({ name }) => name);
        return [
          {
            code: "empty-override",
            severity: "warning",
            summary: `An empty ${code(event)} list overrides nothing`,
            message: `Scopes add up, so the empty ${code(event)} list in ${showPath(install.host, file.path)} does not stop ${someOf(names, "hook")}. ${remedy}`,
            place: { file: file.path, line: lineFinder(file.text ?? "")(jsonPath) },
            fix:
              own.length > 0
                ? { label: "Turn off instead", intent: { kind: "switch", ids: own, on: false } }
                : undefined,
          },
        ];
      }),
    );
