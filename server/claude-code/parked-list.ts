import { existsSync } from "node:fs";
import { readText } from "@/server/files";
import { allStillParked, damageOf, MAX_BYTES, parkedFile, parseParked, type ParkedHook } from "./parked";

export interface ParkedList {
  file: string;
  fault: string | null;
  /** No handlers: another project's secrets cannot be masked from here. */
  hooks: Pick<ParkedHook, "id" | "event" | "file">[];
}

/** The parked hooks of every project. */
export function listParked(dataDir: string): ParkedList {
  const file = parkedFile(dataDir);
  const store = parseParked(existsSync(file) ? (readText(file, MAX_BYTES) ?? "") : null);
  if (!store) return { file, fault: damageOf(file), hooks: [] };
  const hooks = allStillParked(store.hooks, (settings) => readText(settings, MAX_BYTES) ?? null);
  return { file, fault: null, hooks: hooks.map(({ id, event, file }) => ({ id, event, file })) };
}
