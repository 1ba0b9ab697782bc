import { existsSync } from "node:fs";
import path from "node:path";
import * as z from "zod";
import { isObject, type JsonObject } from "@/server/changes/json5/values";
import { readText } from "@/server/files";
import { hooksIn, isSameHook, type HookSpec } from "./intents/hooks-in";

const FORMAT = 1;
export const MAX_BYTES = 32 * 1024 * 1024;

/** Taken as it is, since a record would lose a key named `__proto__`. */
const object = z.custom<JsonObject>((value) => isObject(value));
const jsonPath = z.array(z.union([z.string(), z.int().nonnegative()]));

const parkedHook = z.object({
  id: z.string(),
  /** The settings file that it came from. */
  file: z.string(),
  event: z.string(),
  /** Its group's keys other than `hooks`: the matcher, and any that are unknown. */
  group: object,
  handler: object,
  /** How many exact copies of it were left in the file. One more means that it has come back by itself. */
  twins: z.int().nonnegative().default(0),
  /** Where it stands in one of the `originals`. An edit of the parked hook ends that. */
  origin: z.object({ key: z.string(), path: jsonPath }).optional(),
});

const parkedStore = z.object({
  format: z.literal(FORMAT),
  hooks: z.array(parkedHook),
  /** Settings files as they were before hooks were cut from them, so that the same bytes can be put back. */
  originals: z.record(z.string(), z.object({ text: z.string(), cut: z.array(jsonPath) })).default({}),
});

export type ParkedHook = z.infer<typeof parkedHook>;
export type ParkedStore = z.infer<typeof parkedStore>;

export const parkedFile = (dataDir: string) => path.join(dataDir, "claude-code", "parked.json");

/** Null if it is damaged, or from a later version. No file is an empty store. */
export function parseParked(text: string | null): ParkedStore | null {
  if (text === null) return { format: FORMAT, hooks: [], originals: {} };
  try {
    return parkedStore.parse(JSON.parse(text.replace(/^\uFEFF/, "")));
  } catch {
    return null;
  }
}

export function printParked({ hooks, originals }: ParkedStore): string | null {
  if (hooks.length === 0) return null;
  const used = Object.entries(originals).filter(([key]) => hooks.some(({ origin }) => origin?.key === key));
  return `${JSON.stringify({ format: FORMAT, hooks, originals: Object.fromEntries(used) }, null, 2)}\n`;
}

/** A file's parked hooks, less those that are in it again, as after a `git checkout` or a kill between two writes. */
export function stillParked(hooks: ParkedHook[], text: string | null): ParkedHook[] {
  const present = hooks.length > 0 ? hooksIn(text) : [];
  const copies = (list: readonly HookSpec[], hook: HookSpec) =>
    list.filter((it) => isSameHook(it, hook)).length;
  return hooks.filter(
    (hook, index) => copies(present, hook) <= hook.twins + copies(hooks.slice(0, index), hook),
  );
}

/** The same for the hooks of many files. */
export function allStillParked(hooks: ParkedHook[], textOf: (file: string) => string | null): ParkedHook[] {
  return [...new Set(hooks.map(({ file }) => file))].flatMap((settings) =>
    stillParked(
      hooks.filter(({ file }) => file === settings),
      textOf(settings),
    ),
  );
}

/** Whether the folder that holds a settings file's `.claude` has been moved or deleted. */
export const isProjectGone = (file: string) => !existsSync(path.dirname(path.dirname(file)));

export const damageOf = (file: string) =>
  `\`${file}\`, which holds the hooks that are switched off, is damaged or from a later Hookscope. ` +
  "It is left as it is. Correct it, or move it away and copy its hooks back by hand.";

export interface Parked {
  file: string;
  /** Why the store cannot be read. Its hooks are then not listed, and no switch works. */
  fault: string | null;
  /** The settings file of each parked hook whose project is gone. */
  stranded: string[];
  /** The hooks that are parked from one settings file, given that file's text. */
  from(file: string, text: string | null): ParkedHook[];
}

export function readParked(host: { drafts?: ReadonlyMap<string, string | null> }, dataDir: string): Parked {
  const file = parkedFile(dataDir);
  const drafted = host.drafts?.get(file);
  const store = parseParked(
    drafted !== undefined ? drafted : existsSync(file) ? (readText(file, MAX_BYTES) ?? "") : null,
  );
  return {
    file,
    fault: store ? null : damageOf(file),
    stranded: store?.hooks.map((hook) => hook.file).filter(isProjectGone) ?? [],
    from: (settings, text) => stillParked(store?.hooks.filter((hook) => hook.file === settings) ?? [], text),
  };
}
