import { isDeepStrictEqual as isSame } from "node:util";
import { setValue, type JsonValue } from "@/server/changes/json5/edit";
import { removeAll, removeKey } from "@/server/changes/json5/remove";
import {
  isObject,
  keysOf,
  memberOf,
  valueAt,
  type JsonObject,
  type Step,
} from "@/server/changes/json5/values";
import { refuse } from "@/server/errors";
import { hooksBeyond, hooksIn, settingsIn, type HookSpec, type PlacedHook } from "./hooks-in";

// Edits to the text of one settings file. Each leaves all other bytes as they are.

/** What goes when these handlers do: with its last hook a group goes, and so do an event and `hooks` itself. */
export function vacatedBy(settings: JsonValue | undefined, handlers: Step[][], at: Step[] = []): Step[][] {
  if (handlers.some((path) => path.length === at.length)) return [at];
  const value = valueAt(settings, at);
  const steps = Array.isArray(value) ? [...value.keys()] : keysOf(value);
  const gone = steps.flatMap((step) => {
    const below = handlers.filter((path) => path[at.length] === step);
    return below.length > 0 ? vacatedBy(settings, below, [...at, step]) : [];
  });
  const children = gone.filter((path) => path.length === at.length + 1).map((path) => path.at(-1));
  const isGroup = typeof at.at(-1) === "number" || at[0] === "hooks";
  const isVacant = children.length === steps.length || (isGroup && children.includes("hooks"));
  return at.length > 0 && children.length > 0 && isVacant ? [at] : gone;
}

export function withoutHooks(text: string, handlers: Step[][]): string {
  return removeAll(text, vacatedBy(settingsIn(text), handlers));
}

export function withItemsAt(text: string, path: Step[], index: number, ...items: JsonValue[]): string {
  const list = valueAt(settingsIn(text), path) ?? [];
  if (!Array.isArray(list))
    refuse(`\`${path.join(".")}\` is not a list, so no hook can be added to it. Correct that first.`);
  return setValue(text, path, list.toSpliced(index, 0, ...items));
}

/** In a group of its own, which other programs' installers are less likely to take for theirs. */
export function withHook(text: string, { event, group, handler }: HookSpec, index = Infinity): string {
  return withItemsAt(text, ["hooks", event], index, { ...group, hooks: [handler] });
}

/** The path of a hook's group. A handler that lacks one holds its matcher itself. */
export function groupPathOf({ path }: Pick<PlacedHook, "path">): Step[] {
  const inner = path.lastIndexOf("hooks");
  return inner > 1 ? path.slice(0, inner) : path;
}

function withMembers(text: string, path: Step[], old: JsonObject, next: JsonObject): string {
  // New keys first, so that an object which loses all its old ones still has its layout.
  return keysOf(next, old).reduce((edited, key) => {
    const value = memberOf(next, key);
    if (isSame(value, memberOf(old, key))) return edited;
    return value === undefined ? removeKey(edited, [...path, key]) : setValue(edited, [...path, key], value);
  }, text);
}

/** In place where that affects no other hook. Otherwise the hook is split off into a group of its own. */
export function withHookReplaced(text: string, old: PlacedHook, next: HookSpec): string {
  const group = groupPathOf(old);
  const isAlone = hooksIn(text).filter((hook) => isSame(groupPathOf(hook), group)).length === 1;
  if (next.event !== old.event) return withoutHooks(withHook(text, next), [old.path]);
  if (!isAlone && !isSame(old.group, next.group))
    return withoutHooks(withHook(text, next, Number(group.at(-1)) + 1), [old.path]);
  return withMembers(withMembers(text, old.path, old.handler, next.handler), group, old.group, next.group);
}

type Texts = [before: string | null, after: string | null];

export interface Difference {
  added?: HookSpec[];
  removed?: HookSpec[];
}

export function hooksDifferBy([before, after]: Texts, { added = [], removed = [] }: Difference): boolean {
  const intended = [...hooksBeyond(hooksIn(before), removed), ...added];
  const found = hooksIn(after);
  return found.length === intended.length && hooksBeyond(found, intended).length === 0;
}

export function haveSameOtherKeys([before, after]: Texts): boolean {
  const [old, next] = [settingsIn(before), settingsIn(after)];
  return isObject(old) && isObject(next) && isSame({ ...old, hooks: null }, { ...next, hooks: null });
}

/** Whether two texts differ by these hooks, and by no other hook or key. */
export const differsOnlyBy = (texts: Texts, difference: Difference) =>
  haveSameOtherKeys(texts) && hooksDifferBy(texts, difference);
