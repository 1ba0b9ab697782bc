import type { Trouble } from "@/lib/status";
import { Failure, messageOf } from "@/server/errors";
import { stat } from "@/server/files";
import { isDamage, setAside, setAsideFiles } from "./damage";
import { historyFile } from "./database";
import { limitsFault } from "./retention";
import { openTimeline, type Timeline } from "./timeline";

/** How long a history that could not be opened is left alone. */
const RETRY_MS = 1000;

export interface HistoryAddress {
  dataDir: string;
  target: string;
}

/** One try at opening the file. `inode` tells when another file has taken its place. */
interface Attempt {
  timeline: Promise<Timeline>;
  inode?: number;
  opened?: Timeline;
  failedAt?: number;
}

const setAsideNews = (kept: string) =>
  `The history of events was damaged, and is kept as \`${kept}\`. A new one is read from the logs that are ` +
  "still on disk. Hooks, parked hooks and undo are not affected.";

/** Keeps a history open, whatever becomes of its file, and knows what is wrong with it. */
export class Keeper {
  readonly listeners = new Set<() => void>();
  private readonly file: string;
  private fault: string | undefined;
  private startPruning: ((timeline: Timeline) => void) | undefined;
  private attempt: Attempt | undefined;
  private isClosed = false;

  constructor(private readonly address: HistoryAddress) {
    this.file = historyFile(address.dataDir);
  }

  /** Undefined while the file cannot be opened. */
  get opened(): Timeline | undefined {
    return this.attempt?.opened;
  }

  /** Work that meets damage is done again, in a new history. */
  async use<Result>(work: (timeline: Timeline) => Promise<Result>): Promise<Result> {
    const attempt = this.current();
    try {
      return await work(await attempt.timeline);
    } catch (error) {
      if (this.isClosed) throw error;
      if (isDamage(error)) await this.setAside(attempt);
      else if (this.attempt === attempt) throw error;
      return work(await this.current().timeline);
    }
  }

  /** It stands until something is written, or the file is opened anew. */
  noteFault(error: unknown): void {
    if (this.fault !== undefined) return;
    this.fault = messageOf(error);
    this.announce();
  }

  noteWritten(): void {
    if (this.fault === undefined) return;
    this.fault = undefined;
    this.announce();
  }

  keepPruned(onError: (error: unknown) => void): void {
    const start = (timeline: Timeline) =>
      timeline.keepPruned((error) => {
        if (isDamage(error)) this.use((it) => it.prune()).catch(onError);
        else onError(error);
      });
    this.startPruning = start;
    if (this.opened) start(this.opened);
  }

  troubles(): Trouble[] {
    const kept = setAsideFiles(this.file).at(-1);
    const limits = limitsFault(this.file);
    return [
      this.fault && {
        title: "No events are being stored",
        message: `${this.fault} Events wait in their logs, and are read once this is put right.`,
      },
      kept && {
        title: "A damaged history was set aside",
        message: `${setAsideNews(kept)} This note goes when you move or delete that file.`,
      },
      limits && { title: "The history is not being pruned", message: limits },
    ].flatMap((trouble) => trouble || []);
  }

  async close(): Promise<void> {
    this.isClosed = true;
    this.listeners.clear();
    await (await this.attempt?.timeline.catch(() => undefined))?.close();
  }

  private announce(): void {
    for (const listener of [...this.listeners]) listener();
  }

  private current(): Attempt {
    const last = this.attempt;
    if (last && (this.isClosed || !this.isOutdated(last))) return last;
    const attempt: Attempt = { inode: stat(this.file)?.ino, timeline: openTimeline(this.address) };
    this.attempt = attempt;
    last?.timeline.then((timeline) => timeline.close()).catch(() => undefined);
    attempt.timeline.then(
      (timeline) => {
        attempt.inode ??= stat(this.file)?.ino;
        timeline.onChange(() => this.announce());
        attempt.opened = timeline;
        this.startPruning?.(timeline);
        this.fault = undefined;
        if (last) this.announce();
      },
      () => (attempt.failedAt = performance.now()),
    );
    return attempt;
  }

  private isOutdated({ inode, failedAt }: Attempt): boolean {
    if (inode !== undefined && stat(this.file)?.ino !== inode) return true;
    return failedAt !== undefined && performance.now() - failedAt > RETRY_MS;
  }

  private async setAside({ inode }: Attempt): Promise<void> {
    const kept = await setAside(this.file, inode).catch((cause: unknown) => {
      const message = `The history in ${this.file} is damaged, and cannot be set aside: ${messageOf(cause)}.`;
      throw new Failure("io", `${message} Move it away.`, { cause });
    });
    if (kept) console.error(setAsideNews(kept));
  }
}
