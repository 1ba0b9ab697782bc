import path from "node:path";
import { HANDLERS, isHandlerType, textField, type RawHandler } from "@/lib/claude-code/handlers";
import type { Mask } from "@/server/changes/redact/rules";
import { hashOf } from "@/server/hash";
import type { Entry } from "./model";
import { nameOf } from "./names";
import type { ParkedHook } from "./parked";
import type { ReadFile } from "./read/file";
import { handlerFlaw } from "./read/handler";
import type { Found } from "./read/hooks";
import { isTraced, unwrap } from "./recorder/trace";

/** What a handler does: its command without the trace wrapper, its URL, its prompt or `server/tool`. */
export function actionOf(handler: RawHandler): string {
  const { type } = handler;
  if (type === "mcp_tool") return [textField(handler, "server"), textField(handler, "tool")].join("/");
  const own = isHandlerType(type) ? [HANDLERS[type].main] : [];
  const field = [...own, "command", "url", "prompt"].find((key) => typeof handler[key] === "string") ?? "";
  const action = textField(handler, field) ?? "";
  return field === "command" ? unwrap(action) : action;
}

function slugOf(name: string): string {
  const words = name
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}/gu, "")
    .match(/[a-z\d]+/g) ?? ["hook"];
  return words.slice(0, 4).join("-").slice(0, 32).replace(/-$/, "");
}

const digestOf = (value: unknown) => hashOf(JSON.stringify(value));

/** Before twins are told apart. `source` is the hook's file. */
export function idOf(
  source: unknown,
  { event, handler }: Pick<Found, "event" | "handler">,
  name: string,
): string {
  const digest = digestOf([source, event, textField(handler, "type") ?? "", actionOf(handler), handler.args]);
  return `${slugOf(name)}-${digest.slice(0, 6)}`;
}

type Named = Pick<Entry, "id" | "name">;

const MAX_REMEMBERED = 10_000;
const namesByMask = new WeakMap<Mask, Map<string, Named>>();

/** Kept, since naming takes a shell parser and a hash, and every change reads all hooks several times. */
function named(source: unknown, found: Found, mask: Mask): Named {
  const known = namesByMask.get(mask) ?? new Map<string, Named>();
  namesByMask.set(mask, known);
  const key = JSON.stringify([source, found.event, found.handler]);
  let result = known.get(key);
  if (!result) {
    const name = nameOf(found.handler, actionOf(found.handler), mask);
    result = { id: idOf(source, found, name), name };
    if (known.size >= MAX_REMEMBERED) known.clear();
    known.set(key, result);
  }
  return result;
}

function entryOf({ file, owner, lineOf }: ReadFile, found: Found, mask: Mask): Entry {
  const { group, handler } = found;
  const { scope, plugin } = file;
  const type = textField(handler, "type") ?? "";
  // A plugin's folder changes with each of its versions.
  const source = plugin ? [plugin.id, path.relative(plugin.root, file.path)] : file.path;
  const { id, name } = named(source, found, mask);
  return {
    event: found.event,
    group,
    handler,
    jsonPath: found.jsonPath,
    dropped: found.dropped,
    id,
    name,
    scope,
    file: file.path,
    line: lineOf(found.jsonPath),
    matcher: textField(group, "matcher"),
    type,
    command: actionOf(handler),
    traced: isTraced(textField(handler, "command") ?? ""),
    parked: false,
    plugin,
    owner,
  };
}

const filterOf = ({ matcher = "", handler }: Entry) => [matcher, handler.if];

/**
 * One command often stands under several matchers. Numbered by position, each would take over its neighbour's id,
 * runs and switch when one is deleted or moved. So their filters tell them apart, and only exact twins are numbered.
 */
function identifier(entries: Entry[], reserved: string[]): (entry: Entry) => string {
  const filters = new Map<string, Set<string>>();
  for (const entry of entries)
    filters.set(entry.id, (filters.get(entry.id) ?? new Set<string>()).add(JSON.stringify(filterOf(entry))));
  const taken = new Set(reserved);
  return (entry) => {
    const isAlone = filters.get(entry.id)?.size === 1;
    const id = freeId(isAlone ? entry.id : `${entry.id}-${digestOf(filterOf(entry)).slice(0, 4)}`, taken);
    taken.add(id);
    return id;
  };
}

export function freeId(base: string, taken: ReadonlySet<string>): string {
  let id = base;
  for (let twin = 2; taken.has(id); twin++) id = `${base}-${twin}`;
  return id;
}

/** Every hook with its name and id. Parked hooks keep the ids they had. */
export function entriesOf(files: { read: ReadFile; parked: ParkedHook[] }[], mask: Mask): Entry[] {
  const on = files.flatMap(({ read }) => read.found.map((found) => entryOf(read, found, mask)));
  const off = files.flatMap(({ read, parked }) =>
    parked.map(({ id, event, group, handler }) => {
      const found = { event, group, handler, jsonPath: [], dropped: handlerFlaw(handler) };
      return { id, entry: entryOf(read, found, mask) };
    }),
  );
  const identify = identifier(
    [...on, ...off.map(({ entry }) => entry)],
    off.map(({ id }) => id),
  );
  return [
    ...on.map((entry) => ({ ...entry, id: identify(entry) })),
    ...off.map(({ id, entry }) => ({ ...entry, id, parked: true })),
  ];
}
