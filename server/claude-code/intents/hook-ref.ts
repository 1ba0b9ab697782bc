import type { RawHandler } from "@/lib/claude-code/handlers";
import type { JsonObject } from "@/server/changes/json5/values";
import { actionOf, freeId, idOf } from "../entries";
import type { Entry, Install } from "../model";
import { nameOf } from "../names";
import type { HookSpec } from "./hooks-in";

/** Enough of an entry to find it again, after earlier edits of the draft have moved it. */
export type HookRef = Pick<
  Entry,
  "id" | "file" | "jsonPath" | "event" | "group" | "handler" | "parked" | "dropped"
>;

export interface NewHook {
  event: string;
  /** Empty or absent for none. */
  matcher?: string;
  /** As it is to be written. */
  handler: RawHandler;
  /** Its group's other keys. */
  group?: JsonObject;
}

export function withMatcher(group: JsonObject, matcher: string | undefined): JsonObject {
  if (matcher === undefined || matcher === (group.matcher ?? "")) return group;
  const others = Object.entries(group).filter(([key]) => key !== "matcher");
  return Object.fromEntries(matcher ? [["matcher", matcher], ...others] : others);
}

/** It stands under a key such as `_disabledHooks`. */
export function isStray({ jsonPath, event, parked, dropped }: HookRef): boolean {
  return !parked && dropped !== undefined && (jsonPath[0] !== "hooks" || jsonPath[1] !== event);
}

export function byFile<Item extends { file: string }>(items: Item[]): [string, Item[]][] {
  const files = [...new Set(items.map(({ file }) => file))];
  return files.map((file) => [file, items.filter((item) => item.file === file)]);
}

/** A parked hook keeps its id through the edits that would keep it if it were on. */
export function idAfterEdit(hook: HookRef, file: string, next: HookSpec, install: Install): string {
  const base = idOf(file, next, nameOf(next.handler, actionOf(next.handler), install.mask));
  return hook.id.startsWith(base) ? hook.id : freeId(base, new Set(install.hooks.map(({ id }) => id)));
}
