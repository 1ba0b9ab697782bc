import { mkdir, rm } from "node:fs/promises";
import path from "node:path";
import * as z from "zod";
import type { Change, ChangePage, ChangeStatus } from "@/lib/change";
import { FileCache } from "@/server/file-cache";
import { listFolder, readText, realPath, stat } from "@/server/files";
import { hashOf } from "@/server/hash";
import { removeLeftovers } from "./leftovers";
import { lockFile } from "./lock";
import { changeRecord, undoneBy, type ChangeRecord } from "./record";
import { explained, replaceFile } from "./write";

const MAX_RECORD_BYTES = 64 * 1024 * 1024;
const LOCK_WAIT_MS = 30_000;

/** Past either bound the oldest changes go. */
const BOUND = { changes: 500, bytes: 100_000_000 };
/** These stay whatever their size. The search for hooks that were lost looks back a week too. */
const RECENT = { changes: 20, ms: 7 * 24 * 60 * 60 * 1000 };

const texts = z.record(z.string(), z.string().nullable());
export type Texts = z.infer<typeof texts>;

function readStored<Value>(file: string, schema: z.ZodType<Value>): Value | undefined {
  try {
    return schema.parse(JSON.parse(readText(file, MAX_RECORD_BYTES) ?? ""));
  } catch {
    // A damaged record costs its own undo and no other.
    return undefined;
  }
}

/**
 * One target's changes, each in a file of its own. They hold the secrets of the files that they changed, so
 * only their owner can read them. They are not in SQLite, so that undo outlives a damaged database.
 */
export class ChangeHistory {
  readonly dir: string;
  private readonly cache = new FileCache<ChangeRecord | undefined>();

  constructor(dataDir: string, target: string) {
    this.dir = path.join(dataDir, "changes", hashOf(target, 16));
  }

  /** Every Hookscope process takes this lock before it reads files in order to change them. */
  async locked<Result>(work: () => Promise<Result>): Promise<Result> {
    await explained(this.dir, mkdir(this.dir, { recursive: true, mode: 0o700 }));
    const release = await explained(this.dir, lockFile(path.join(this.dir, "history"), LOCK_WAIT_MS));
    try {
      const lastId = this.lastId();
      await this.clearUpAfter(this.find(lastId));
      const result = await work();
      if (this.lastId() > lastId) await this.prune();
      return result;
    } finally {
      await release();
    }
  }

  /** Oldest first. */
  all(): ChangeRecord[] {
    return this.ids()
      .flatMap((id) => this.find(id) ?? [])
      .filter(({ written }) => written);
  }

  find(id: number): ChangeRecord | undefined {
    const file = this.fileOf(id);
    return this.cache.get(file, () => readStored(file, changeRecord));
  }

  /** The files that change when another process adds a record, or updates the latest. */
  watched(): string[] {
    return [0, 1].map((ahead) => this.fileOf(this.lastId() + ahead));
  }

  lastId(): number {
    return this.ids().at(-1) ?? 0;
  }

  page({ cursor, limit }: { cursor?: number | null; limit: number }): ChangePage {
    const records = this.all();
    const undone = undoneBy(records);
    const older = records.filter(({ id }) => id < (cursor ?? Infinity)).reverse();
    const changes = older
      .slice(0, limit)
      .map(({ id, time, source, title, hooks, starts, stops, diffs, status, undoes }): Change => ({
        ...{ id, time, source, title, hooks, starts, stops, diffs, status, undoes },
        undoneBy: undone.get(id) ?? null,
      }));
    return { changes, nextCursor: older.length > limit ? (changes.at(-1)?.id ?? null) : null };
  }

  put(record: ChangeRecord): Promise<void> {
    return this.store(this.fileOf(record.id), record);
  }

  async setStatus(id: number, status: ChangeStatus): Promise<void> {
    const record = this.find(id);
    if (record) await this.put({ ...record, status });
  }

  remove(id: number): Promise<void> {
    return rm(this.fileOf(id), { force: true });
  }

  /** The config files as they last were, against which a change from outside shows. */
  baseline(): Texts | undefined {
    return readStored(path.join(this.dir, "baseline.json"), texts);
  }

  setBaseline(files: Texts): Promise<void> {
    return this.store(path.join(this.dir, "baseline.json"), files);
  }

  /** A record that was never marked as written tells where a kill may have left temporaries. */
  private async clearUpAfter(last: ChangeRecord | undefined): Promise<void> {
    if (!last || last.written) return;
    for (const edit of last.edits) await removeLeftovers(path.dirname(realPath(edit.path) ?? edit.path));
  }

  /** A parked hook needs no record: it is kept whole in a file of its own. */
  private async prune(): Promise<void> {
    await removeLeftovers(this.dir);
    for (const id of this.pastBound()) {
      const record = this.find(id);
      // Without its undo, a change that stays would seem to stand.
      const isNeeded = record?.undoes && this.find(record.undoes);
      if (record?.mayExpire && !isNeeded) await this.remove(id).catch(() => undefined);
    }
  }

  /** Oldest first. */
  private pastBound(): number[] {
    let bytes = 0;
    const past = this.ids()
      .reverse()
      .filter((id, newer) => {
        const { size = 0, mtimeMs = 0 } = stat(this.fileOf(id)) ?? {};
        bytes += size;
        const fits = newer < BOUND.changes && bytes <= BOUND.bytes;
        const isRecent = newer < RECENT.changes || Date.now() - mtimeMs < RECENT.ms;
        return !fits && !isRecent;
      });
    return past.reverse();
  }

  private store(file: string, value: unknown): Promise<void> {
    return explained(file, replaceFile(file, JSON.stringify(value)));
  }

  private fileOf(id: number): string {
    return path.join(this.dir, `${id}.json`);
  }

  private ids(): number[] {
    return listFolder(this.dir)
      .flatMap(({ name }) => (/^\d+\.json$/.test(name) ? [parseInt(name)] : []))
      .sort((a, b) => a - b);
  }
}
