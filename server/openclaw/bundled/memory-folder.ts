import { readdir } from "node:fs/promises";
import type { Dirent } from "node:fs";
import path from "node:path";
import { setImmediate } from "node:timers/promises";
import { MAX_MEMORY_FILES, type MemoryPage } from "@/lib/bundled";
import { errnoOf } from "@/server/errors";
import { FileCache } from "@/server/file-cache";
import { listFolder } from "@/server/files";
import type { Install } from "../install";
import { parseMemory, timeOf } from "./memory-text";
import { memoryDirIn } from "./places";
import { cannotRead, readSlice } from "./slice";

/** The date, then the time or a slug. The agent's own daily notes have the date alone. */
export const MEMORY_NAME = /^\d{4}-\d\d-\d\d-[^/\\\0]*\.md$/;

const HEAD_BYTES = 2048;
const MAX_HEADS_FOR_LAST_WRITE = 200;
const TURN_MS = 8;

interface Head {
  name: string;
  /** From the heading, since a copy, a checkout or an edit changes the file's own time. */
  time: number | null;
  /** The file does not say whether the command was `/new` or `/reset`. */
  event: "command" | "session:auto-reset";
}

const heads = new FileCache<Head | "others" | "unreadable">(2 * MAX_MEMORY_FILES);

function headOf(dir: string, name: string) {
  const file = path.join(dir, name);
  return heads.get(file, () => {
    try {
      const memory = parseMemory(new TextDecoder().decode(readSlice(file, "head", HEAD_BYTES)?.bytes));
      if (!memory) return "others";
      return { name, time: timeOf(memory.stamp), event: memory.reason ? "session:auto-reset" : "command" };
    } catch {
      return "unreadable";
    }
  });
}

/** Latest date first. */
function candidates(entries: Dirent[]): string[] {
  const dated = entries.filter((entry) => entry.isFile() && MEMORY_NAME.test(entry.name));
  return dated
    .map(({ name }) => name)
    .sort()
    .reverse();
}

const dayOf = ({ name }: Pick<Head, "name">) => name.slice(0, 10);

/** Small files read several times faster in sync, so this lets other requests in between them. */
export async function* inTurns<T>(items: T[], signal?: AbortSignal): AsyncGenerator<T> {
  let since = performance.now();
  for (const item of items) {
    if (performance.now() - since > TURN_MS) {
      await setImmediate();
      since = performance.now();
    }
    signal?.throwIfAborted();
    yield item;
  }
}

/** The names of the files that session-memory wrote, newest first. */
export async function listMemories(dir: string, signal?: AbortSignal) {
  const entries = await readdir(dir, { withFileTypes: true }).catch((error: unknown) => {
    if (errnoOf(error) === "ENOENT") return [];
    throw cannotRead(dir, error);
  });
  const dated = candidates(entries);
  const counts: MemoryPage["counts"] = {
    own: 0,
    others: entries.filter((entry) => !entry.isDirectory()).length - dated.length,
    unreadable: 0,
    unlisted: Math.max(0, dated.length - MAX_MEMORY_FILES),
  };
  const own: { name: string; time: number }[] = [];
  for await (const name of inTurns(dated.slice(0, MAX_MEMORY_FILES), signal)) {
    const head = headOf(dir, name);
    if (typeof head === "string") counts[head]++;
    else own.push({ name, time: head.time ?? (Date.parse(dayOf(head)) || 0) });
  }
  // A second file in the same second gets `-2`, and so the longer name.
  own.sort((a, b) => b.time - a.time || b.name.length - a.name.length);
  return { names: own.map(({ name }) => name), counts: { ...counts, own: own.length } };
}

/** The newest file in any workspace, to the second. Only the latest day's files are opened. */
export function lastMemoryWrite({ roster }: Install): { time: number; event: string } | null {
  let last: { time: number; event: string } | null = null;
  for (const dir of new Set(roster.agents.map(memoryDirIn))) {
    let latestDay: string | undefined;
    for (const name of candidates(listFolder(dir)).slice(0, MAX_HEADS_FOR_LAST_WRITE)) {
      if (latestDay && !name.startsWith(latestDay)) break;
      const head = headOf(dir, name);
      // A time still to come would pass for a run after every load.
      if (typeof head === "string" || head.time === null || head.time > Date.now()) continue;
      latestDay = dayOf(head);
      if (!last || head.time > last.time) last = { time: head.time, event: head.event };
    }
  }
  return last;
}
