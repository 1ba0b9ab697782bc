import { isDeepStrictEqual } from "node:util";
import type { Json } from "@/lib/settings";
import { isObject, memberOf } from "@/server/changes/json5/values";
import type { Config } from "./read";
import { descend, valueOf, type Origin } from "./tree";

/** An undefined value removes the key. */
export interface Assignment {
  keys: string[];
  value: Json | undefined;
}

/** A value as it is written, with `${VAR}` left in place. */
export function writtenValue({ tree }: Config, keys: string[]): Json | undefined {
  const { node, rest } = descend(tree, keys);
  return rest.length === 0 ? (valueOf(node) as Json) : undefined;
}

export function withAssignment(
  root: Json | undefined,
  { keys: [key, ...keys], value }: Assignment,
): Json | undefined {
  if (key === undefined) return value;

  const below = withAssignment(memberOf(root, key), { keys, value });
  if (below !== undefined) return { ...(isObject(root) ? root : {}), [key]: below };
  return isObject(root) ? Object.fromEntries(Object.entries(root).filter(([name]) => name !== key)) : root;
}

/** Only the keys that differ, so that the comments and includes around the rest are not touched. */
export function narrowed(old: Json | undefined, { keys, value }: Assignment): Assignment[] {
  if (isDeepStrictEqual(old, value)) return [];
  if (!isObject(old) || !isObject(value)) return [{ keys, value }];
  return Object.keys({ ...old, ...value }).flatMap((key) =>
    narrowed(memberOf(old, key), { keys: [...keys, key], value: memberOf(value, key) }),
  );
}

/**
 * Where to write a key: in the file that has the last word on it, or on its nearest parent. A file that is
 * included twice is left alone, and the key goes beside the `$include`, where it wins.
 */
export function placeToWrite({ tree, mounts }: Config, keys: string[]): Origin {
  const isShared = ({ file }: Origin) => (mounts.get(file)?.length ?? 0) > 1;
  const below = ({ file, path }: Origin, rest: (string | number)[]) => ({ file, path: [...path, ...rest] });
  const { node, rest } = descend(tree, keys);
  for (let depth = keys.length - rest.length; isShared(node.origin) && depth >= 0; depth--) {
    const { includedAt } = descend(tree, keys.slice(0, depth)).node;
    if (includedAt && !isShared(includedAt)) return below(includedAt, keys.slice(depth));
  }
  return below(node.origin, rest);
}
