export type KeyPath = (string | number)[];

/** Where a value is written: a file, and the keys that lead to it within that file. */
export interface Origin {
  file: string;
  path: KeyPath;
}

/** The config with its includes merged, each value remembering where it came from. */
export type ConfigNode = {
  origin: Origin;
  /** The object whose `$include` brought it in. */
  includedAt?: Origin;
} & (
  | { kind: "object"; members: Map<string, ConfigNode> }
  | { kind: "array"; items: ConfigNode[] }
  | { kind: "scalar"; value: unknown }
);

/** Objects merge and arrays join; otherwise the later one wins. `earlier` is used up, since copies would add up. */
export function merge(earlier: ConfigNode | undefined, later: ConfigNode): ConfigNode {
  if (earlier?.kind === "array" && later.kind === "array") {
    for (const item of later.items) earlier.items.push(item);
    return { ...later, items: earlier.items };
  }
  if (earlier?.kind !== "object" || later.kind !== "object") return later;
  const { members } = earlier;
  for (const [key, node] of later.members) members.set(key, merge(members.get(key), node));
  return { ...later, members };
}

export function valueOf(
  node: ConfigNode,
  mapText: (text: string, path: KeyPath) => string = (text) => text,
  path: KeyPath = [],
): unknown {
  switch (node.kind) {
    case "object":
      return Object.fromEntries(
        [...node.members].map(([key, it]) => [key, valueOf(it, mapText, [...path, key])]),
      );
    case "array":
      return node.items.map((item, index) => valueOf(item, mapText, [...path, index]));
    case "scalar":
      return typeof node.value === "string" ? mapText(node.value, path) : node.value;
  }
}

/** The deepest node that exists along a path, and the keys below it that do not. */
export function descend(node: ConfigNode, path: KeyPath): { node: ConfigNode; rest: KeyPath } {
  const [key, ...rest] = path;
  if (key === undefined || node.kind === "scalar") return { node, rest: path };
  const child = node.kind === "object" ? node.members.get(String(key)) : node.items[Number(key)];
  return child ? descend(child, rest) : { node, rest: path };
}

/** A path as people write it in a message: `hooks.internal.entries["my.hook"].paths[0]`. */
export function showKey(path: KeyPath): string {
  const parts = path.map((key) =>
    /^[\p{L}_$][\p{L}\p{N}_$-]*$/u.test(String(key)) ? `.${key}` : `[${JSON.stringify(key)}]`,
  );
  return `\`${parts.join("").replace(/^\./, "")}\``;
}

/** The plain value at a path. Inherited keys, such as `constructor`, do not count. */
export function lookUp(root: unknown, path: KeyPath): unknown {
  let value = root;
  for (const key of path) {
    if (typeof value !== "object" || value === null || !Object.hasOwn(value, key)) return undefined;
    value = Reflect.get(value, key);
  }
  return value;
}
