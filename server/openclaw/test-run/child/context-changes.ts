import type { Json } from "@/lib/settings";
import type { RawChange } from "./protocol";

const MAX_DEPTH = 12;
const MAX_VALUES = 20_000;
const MAX_CHANGES = 100;
/** Far more than is shown, so that a secret is whole when the console masks it. */
const MAX_STRING = 20_000;
const MAX_CHARACTERS = 2_000_000;

const isObject = (value: unknown): value is object => typeof value === "object" && value !== null;

/** A bounded copy of anything at all. It calls no getter, and puts `[cfg]` for the objects in `withheld`. */
function describe(root: unknown, withheld: ReadonlySet<object>, seen?: Set<object>): Json {
  const room = { values: MAX_VALUES, characters: MAX_CHARACTERS };
  function copy(value: unknown, parents: object[]): Json {
    if (typeof value === "string") {
      room.characters -= Math.min(value.length, MAX_STRING);
      if (room.characters < 0) return "[…]";
      return value.length > MAX_STRING ? `${value.slice(0, MAX_STRING)}… (${value.length})` : value;
    }
    if (value === null || typeof value === "boolean") return value;
    if (typeof value === "number") return Number.isFinite(value) ? value : `[${value}]`;
    if (!isObject(value)) return `[${typeof value}]`;
    if (withheld.has(value)) return "[cfg]";
    if (parents.includes(value)) return "[circular]";
    if (parents.length >= MAX_DEPTH) return "[…]";
    if (value instanceof Date) return value.toJSON();
    if (value instanceof Map || value instanceof Set || ArrayBuffer.isView(value))
      return `[${value.constructor.name}]`;

    seen?.add(value);
    const members: [string, Json][] = [];
    for (const key of Object.keys(value)) {
      if (room.values-- <= 0) break;
      const property = Object.getOwnPropertyDescriptor(value, key);
      members.push([key, property?.get ? "[getter]" : copy(property?.value, [...parents, value])]);
    }
    return Array.isArray(value) ? members.map(([, member]) => member) : Object.fromEntries(members);
  }
  return copy(root, []);
}

function* compare(before: Json | undefined, after: Json | undefined, at: string[]): Generator<RawChange> {
  if (isObject(before) && isObject(after) && Array.isArray(before) === Array.isArray(after)) {
    const [was, is] = [new Map(Object.entries(before)), new Map(Object.entries(after))];
    for (const key of new Set([...was.keys(), ...is.keys()]))
      yield* compare(was.get(key), is.get(key), [...at, key]);
  } else if (before !== after) {
    const change = before === undefined ? "added" : after === undefined ? "removed" : "changed";
    yield { path: at.join(".") || "context", change, before, after };
  }
}

/** Call it before a handler, and what it returns after. Of a change inside `cfg` it tells only the place. */
export function watchContext(event: { context: Record<string, unknown> }): () => RawChange[] {
  const { cfg } = event.context;
  const parts = new Set<object>();
  const cfgBefore = describe(cfg, new Set(), parts);
  const before = describe(event.context, parts);
  return () => {
    const changes = [...compare(before, describe(event.context, parts), [])];
    const inCfg = [...compare(cfgBefore, describe(cfg, new Set()), ["cfg"])];
    return [...changes, ...inCfg]
      .slice(0, MAX_CHANGES)
      .map((it) => (/^cfg(\.|$)/.test(it.path) ? { path: it.path, change: it.change } : it));
  };
}
