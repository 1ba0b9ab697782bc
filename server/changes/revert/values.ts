import { isDeepStrictEqual as isSame } from "node:util";
import { diffArrays } from "diff";
import type { JsonValue } from "../json5/print";
import { isObject, keysOf, memberOf } from "../json5/values";
import { conflict, type Reversal } from "./reversal";

/** Undefined where the key is absent. */
type Value = JsonValue | undefined;

export interface Versions {
  before: Value;
  after: Value;
  current: Value;
}

/** What a value becomes once the change is taken back. */
export function revertValue(versions: Versions, reversal: Reversal, path: string[] = []): Value {
  const { before, after, current } = versions;
  if (isSame(before, after) || isSame(current, before)) return current;
  const edited = () =>
    conflict(`${path.length ? `\`${path.join(".")}\` in ` : ""}${reversal.file} has been edited`);

  const keys = keysOf(before, after);
  if (keys.length === 0 && reversal.keep(path)) return current;
  const isBranch =
    (isObject(after) || (isObject(before) && after === undefined)) &&
    (isObject(current) || current === undefined);
  if (isBranch) {
    const members = keysOf(current, before, after).flatMap((key) => {
      const inner = {
        before: memberOf(before, key),
        after: memberOf(after, key),
        current: memberOf(current, key),
      };
      const value = revertValue(inner, reversal, [...path, key]);
      return value === undefined ? [] : [[key, value] as const];
    });
    if (members.length > 0) {
      if (isObject(before) || before === undefined || before === null) return Object.fromEntries(members);
      throw edited();
    }
    if (current !== undefined) return isObject(before) ? {} : before;
    return after === undefined && keys.length === 0 ? before : undefined;
  }

  if (isSame(current, after)) return before;
  if (Array.isArray(after) && Array.isArray(current) && (before === undefined || Array.isArray(before))) {
    const list = revertList(before ?? [], after, current);
    if (list) return list.length === 0 && before === undefined ? undefined : list;
  }
  throw edited();
}

/** Null where there is no telling which item is meant, or where the change's own order has been edited. */
function revertList(before: JsonValue[], after: JsonValue[], current: JsonValue[]): JsonValue[] | null {
  const count = (list: JsonValue[], item: JsonValue) => list.filter((other) => isSame(other, item)).length;
  const has = (list: JsonValue[]) => (item: JsonValue) => count(list, item) > 0;
  const moved = [...before, ...after].filter((item) => count(before, item) !== count(after, item));
  if (moved.some((item) => [before, after, current].some((list) => count(list, item) > 1))) return null;

  // An added item that has given way to a new one may have been edited, and then it is not ours to take.
  const isAdded = (item: JsonValue) => has(after)(item) && !has(before)(item);
  const isNew = (item: JsonValue) => !has(after)(item) && !has(before)(item);
  const parts = diffArrays(after, current, { comparator: isSame });
  const wasEdited = parts.some(
    ({ removed, value }, index) =>
      removed &&
      value.some((item) => isAdded(item) && !has(current)(item)) &&
      parts[index + 1]?.value.some(isNew),
  );
  if (wasEdited) return null;

  const isShared = (item: JsonValue) => [before, after, current].every((list) => has(list)(item));
  const [was, became, is] = [before.filter(isShared), after.filter(isShared), current.filter(isShared)];
  const reorders = !isSame(was, became) && !isSame(was, is);
  if (reorders && (!isSame(became, is) || was.length !== is.length)) return null;
  const list = current
    .filter((item) => !isAdded(item))
    .map((item) => (reorders && isShared(item) ? (was.shift() ?? null) : item));

  before.forEach((item, index) => {
    if (has(after)(item) || has(list)(item)) return;
    const previous = before.slice(0, index).findLast(has(list));
    list.splice(list.findIndex((other) => isSame(other, previous)) + 1, 0, item);
  });
  return list;
}
