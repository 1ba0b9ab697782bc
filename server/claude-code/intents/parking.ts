import { isDeepStrictEqual as isSame } from "node:util";
import { isStrictJson } from "@/server/changes/json5/strict";
import type { Step } from "@/server/changes/json5/values";
import { mergeBack } from "@/server/changes/revert/text";
import type { ParkedHook, ParkedStore } from "../parked";
import { hooksIn, isSameHook, settingsIn, type PlacedHook } from "./hooks-in";
import { differsOnlyBy, groupPathOf, vacatedBy, withHook, withItemsAt, withoutHooks } from "./settings-text";

// While nothing else edits it, a file with parked hooks is always its original less the hooks that are cut.
// Switching in any order only changes that set, so the last switch gives back the original's bytes.
// These functions change the store that they are given, and return the file's new text.

/** Each edit parses the whole file, so more than these go back in one edit, at the end of their lists. */
const MANY_HOOKS = 20;

type Original = ParkedStore["originals"][string];

const textOf = ({ text, cut }: Original) => withoutHooks(text, cut);

/** The path in the original of what stands at `path` once `gone` is cut from it. */
function pathInOriginal(path: Step[], gone: Step[][]): Step[] {
  return path.reduce<Step[]>((at, step) => {
    if (typeof step === "string") return [...at, step];
    const holes = gone.filter((it) => isSame(it.slice(0, -1), at)).map((it) => Number(it.at(-1)));
    return [...at, holes.reduce((index, hole) => (hole <= index ? index + 1 : index), step)];
  }, []);
}

export function park(store: ParkedStore, file: string, text: string, hooks: (PlacedHook & { id: string })[]) {
  const keys = new Set(store.hooks.flatMap((hook) => (hook.file === file && hook.origin?.key) || []));
  const [key, original] = Object.entries(store.originals).find(
    ([key, original]) => keys.has(key) && textOf(original) === text,
  ) ?? [String(Math.max(0, ...Object.keys(store.originals).map(Number)) + 1), { text, cut: [] }];

  const gone = vacatedBy(settingsIn(original.text), original.cut);
  for (const { id, event, group, handler, path: current } of hooks) {
    const path = pathInOriginal(current, gone);
    original.cut.push(path);
    store.hooks.push({ id, file, event, group, handler, twins: 0, origin: { key, path } });
  }
  store.originals[key] = original;
  return textOf(original);
}

/** Drops the records of hooks that are in their file again. */
export function release(store: ParkedStore, hooks: ParkedHook[]): void {
  store.hooks = store.hooks.filter((hook) => !hooks.includes(hook));
  for (const { origin } of hooks) {
    const original = origin && store.originals[origin.key];
    if (original) original.cut = original.cut.filter((path) => !isSame(path, origin.path));
  }
}

/** Beside a hook that it shared a group with, or else in a group of its own where its group stood. */
function putNearOrigin(text: string, hook: ParkedHook, original: Original | undefined): string {
  if (!hook.origin || !original) return withHook(text, hook);
  const group = groupPathOf(hook.origin);
  const mates = hooksIn(original.text).filter(
    (it) => isSame(groupPathOf(it), group) && !isSameHook(it, hook),
  );
  const mate = hooksIn(text).find(
    (it) => it.path.length === 5 && isSame(it.group, hook.group) && mates.some((old) => isSameHook(old, it)),
  );
  return mate
    ? withItemsAt(text, mate.path.slice(0, -1), Number(hook.origin.path.at(-1)), hook.handler)
    : withHook(text, hook, Number(group.at(-1)));
}

function putBack(text: string, hooks: ParkedHook[], original: Original | undefined): string {
  if (hooks.length <= MANY_HOOKS)
    return hooks.reduce((edited, hook) => putNearOrigin(edited, hook, original), text);
  return [...new Set(hooks.map(({ event }) => event))].reduce((edited, event) => {
    const groups = hooks
      .filter((hook) => hook.event === event)
      .map(({ group, handler }) => ({ ...group, hooks: [handler] }));
    return withItemsAt(edited, ["hooks", event], Infinity, ...groups);
  }, text);
}

export function unpark(store: ParkedStore, text: string | null, hooks: ParkedHook[]): string {
  let current = text ?? "";
  // The latest first, since each original was taken from what the one before had left.
  const keys = [...new Set(hooks.map(({ origin }) => origin?.key ?? ""))].sort((a, b) => +b - +a);
  for (const key of keys) {
    const batch = hooks.filter(({ origin }) => (origin?.key ?? "") === key);
    const original = store.originals[key];
    const left = original ? textOf(original) : "";
    release(store, batch);

    const restored = original ? textOf(original) : "";
    // Merging the text brings back its layout too, but only the values can vouch for it.
    const merged = left === current ? restored : mergeBack({ before: restored, after: left, current });
    current =
      typeof merged === "string" &&
      differsOnlyBy([current, merged], { added: batch }) &&
      (isStrictJson(merged) || !isStrictJson(current) || left === current)
        ? merged
        : putBack(current, batch, original);
  }
  return current;
}
