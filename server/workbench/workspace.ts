import { isUtf8 } from "node:buffer";
import type { Stats } from "node:fs";
import { lstat, mkdtemp, readdir, readFile, realpath, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import type { TestResult, WrittenFile } from "@/lib/test-run";
import { explained } from "@/server/changes/write";
import { shorten } from "./json-text";

const MAX_ENTRIES = 5000;
const PASSED_OVER = new Set([".git", "node_modules"]);
const MAX_LISTED = 50;
const MAX_READ_BYTES = 1024 * 1024;
const MAX_TEXT_LENGTH = 4000;

interface Scan {
  /** By relative path. */
  files: Map<string, Stats>;
  /** The folders that were listed whole. */
  folders: Set<string>;
  partial: boolean;
}

/** Gives the work an empty folder that only its owner can enter, and removes it afterwards. */
export async function withScratchDir<Result>(work: (dir: string) => Promise<Result>): Promise<Result> {
  const dir = await realpath(await explained(tmpdir(), mkdtemp(path.join(tmpdir(), "hookscope-test-"))));
  try {
    return await work(dir);
  } finally {
    // What a handler made undeletable is left to the system's own cleaning.
    await rm(dir, { recursive: true, force: true }).catch(() => undefined);
  }
}

/** Shallow files first, and no link is followed. */
async function scan(root: string): Promise<Scan> {
  const found: Scan = { files: new Map(), folders: new Set(), partial: false };
  const queue = ["."];
  let room = MAX_ENTRIES;
  for (const folder of queue) {
    if (room <= 0) return { ...found, partial: true };
    const entries = await readdir(path.join(root, folder), { withFileTypes: true }).catch(() => []);
    if (entries.length <= room) found.folders.add(folder);
    else found.partial = true;
    const visits = entries.slice(0, room).map(async (entry) => {
      const name = path.join(folder, entry.name);
      if (entry.isDirectory()) {
        if (!PASSED_OVER.has(entry.name)) queue.push(name);
        return;
      }
      const stats = await lstat(path.join(root, name)).catch(() => undefined);
      if (stats) found.files.set(name, stats);
    });
    room -= entries.length;
    await Promise.all(visits);
  }
  return found;
}

function* differences(before: Scan, after: Scan, since: number): Generator<Omit<WrittenFile, "text">> {
  const covers = ({ partial, folders }: Scan, file: string) => !partial || folders.has(path.dirname(file));
  for (const [file, { size, ctimeMs }] of after.files) {
    const old = before.files.get(file);
    const isNews = old
      ? old.ctimeMs !== ctimeMs || old.size !== size
      : covers(before, file) || ctimeMs >= since;
    if (isNews) yield { path: file, change: old ? "changed" : "added", bytes: size };
  }
  for (const file of before.files.keys()) {
    if (!after.files.has(file) && covers(after, file)) yield { path: file, change: "removed", bytes: null };
  }
}

async function textOf(file: string, stats: Stats | undefined): Promise<string | undefined> {
  if (!stats?.isFile() || stats.size > MAX_READ_BYTES) return undefined;
  const bytes = await readFile(file).catch(() => undefined);
  return bytes && isUtf8(bytes) && !bytes.includes(0) ? bytes.toString() : undefined;
}

/** Call it before a run, and what it returns after, to learn what was written in the workspace meanwhile. */
export async function watchWorkspace(
  workspace: Pick<TestResult["workspace"], "kind" | "path">,
  mask: (text: string) => string,
): Promise<() => Promise<TestResult["workspace"]>> {
  const since = Date.now();
  const before = await scan(workspace.path);
  return async () => {
    const after = await scan(workspace.path);
    const all = [...differences(before, after, since)].sort((a, b) => a.path.localeCompare(b.path));
    const files = all.slice(0, MAX_LISTED).map(async (file): Promise<WrittenFile> => {
      const isScratch = workspace.kind === "scratch";
      const text = isScratch
        ? await textOf(path.join(workspace.path, file.path), after.files.get(file.path))
        : undefined;
      return {
        ...file,
        path: mask(file.path),
        text: text === undefined ? null : shorten(mask(text), MAX_TEXT_LENGTH),
      };
    });
    const partial = before.partial || after.partial || all.length > MAX_LISTED;
    return { ...workspace, files: await Promise.all(files), partial };
  };
}
