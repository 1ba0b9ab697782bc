import JSON5 from "json5";
import type { JsonValue } from "@/server/changes/json5/print";
import { isStrictJson } from "@/server/changes/json5/strict";
import { isObject, memberOf, type JsonObject, type Step } from "@/server/changes/json5/values";
import { memoize } from "@/server/memo";
import type { Entry } from "../model";
import { looksLikeHandler } from "../read/handler";

/** All that makes a hook, wherever it stands. */
export interface HookSpec {
  event: string;
  /** Its group's keys other than `hooks`. */
  group: JsonObject;
  handler: JsonObject;
}

export interface PlacedHook extends HookSpec {
  path: Step[];
}

/** The keys of a settings file that decide which hooks run. */
export const HOOK_SETTINGS = ["hooks", "disableAllHooks", "enabledPlugins"];

export const isSettingsFile = (file: string) => /[\\/]settings(\.local)?\.json$/.test(file);

/** As it would read once written: keys with no value are gone. */
export const asJson = (value: Readonly<Record<string, unknown>>) =>
  JSON.parse(JSON.stringify(value)) as JsonObject;

export function specOf({ event, group, handler }: Pick<Entry, "event" | "group" | "handler">): HookSpec {
  return { event, group: asJson(group), handler: asJson(handler) };
}

/** Undefined for a text that is not even JSON5. No file, or a blank one, has no settings. */
export function settingsIn(text: string | null): JsonValue | undefined {
  try {
    if (!text?.trim()) return {};
    // JSON5's parser is far slower than the built-in one.
    return isStrictJson(text)
      ? (JSON.parse(text.replace(/^\uFEFF/, "")) as JsonValue)
      : JSON5.parse<JsonValue>(text);
  } catch {
    return undefined;
  }
}

/** A list's objects with their paths. One that stands where a list should is a list of one. */
function listed(value: JsonValue | undefined, path: Step[]): [JsonObject, Step[]][] {
  if (isObject(value)) return [[value, path]];
  if (!Array.isArray(value)) return [];
  return value.flatMap((item, index) => (isObject(item) ? [[item, [...path, index]]] : []));
}

/** The hooks in a map of events, those that lack a list around them included. */
function hooksUnder(events: JsonValue | undefined, at: Step[]): PlacedHook[] {
  return Object.entries(isObject(events) ? events : {}).flatMap(([event, groups]) =>
    listed(groups, [...at, event]).flatMap(([item, path]): PlacedHook[] => {
      const { hooks, ...group } = item;
      if (hooks !== undefined)
        return listed(hooks, [...path, "hooks"]).map(([handler, path]) => ({ event, group, handler, path }));
      const { matcher, ...handler } = item;
      return looksLikeHandler(item)
        ? [{ event, group: matcher === undefined ? {} : { matcher }, handler, path }]
        : [];
    }),
  );
}

const hooksInText = memoize(6, (text) => hooksUnder(memberOf(settingsIn(text), "hooks"), ["hooks"]));

/** One change asks about the same few texts many times, so the answer is shared. */
export const hooksIn = (text: string | null): readonly PlacedHook[] => hooksInText(text ?? "");

const sorted = (_: string, value: JsonValue) =>
  isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;

const fingerprints = new WeakMap<HookSpec, string>();

/** Kept, since every hook of a file may be compared with every other. */
function fingerprintOf(hook: HookSpec): string {
  const fingerprint =
    fingerprints.get(hook) ?? JSON.stringify([hook.event, hook.group, hook.handler], sorted);
  fingerprints.set(hook, fingerprint);
  return fingerprint;
}

export const isSameHook = (a: HookSpec, b: HookSpec) => fingerprintOf(a) === fingerprintOf(b);

/** The hooks of `list` that `others` lacks. Twins count one by one. */
export function hooksBeyond<Hook extends HookSpec>(
  list: readonly Hook[],
  others: readonly HookSpec[],
): Hook[] {
  const unmatched = [...others];
  return list.filter((hook) => {
    const index = unmatched.findIndex((other) => isSameHook(hook, other));
    return index < 0 || !unmatched.splice(index, 1);
  });
}
