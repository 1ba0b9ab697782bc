import type { EventRecord, NoticeRecord } from "./format";
import type { ProcessState } from "./process-state";
import { append } from "./spool";
import { describeThrown } from "./thrown";

const MAX_LINE_BYTES = 900_000;
/** So that a burst cannot take a file far past its limit. */
const BATCH_LENGTH = 500_000;

/** Turns records into lines of the spool, and accounts for every event that does not get there. */
export class Journal {
  private batch: { line: string; counts: boolean }[] = [];
  private length = 0;

  constructor(
    private readonly file: string,
    private readonly state: ProcessState,
    private readonly mask: (text: string) => string,
  ) {}

  add(record: EventRecord | NoticeRecord): void {
    const line = this.lineOf(record);
    // A later version makes up for one that is still running.
    const counts = "number" in record && !record.runs?.some(({ outcome }) => outcome === "running");
    if (Buffer.byteLength(line) > MAX_LINE_BYTES) {
      this.drop(Number(counts), "An event was too large.");
      return;
    }
    this.batch.push({ line, counts });
    this.length += line.length;
    if (this.length > BATCH_LENGTH) this.write();
  }

  drop(count: number, cause: unknown): void {
    if (count === 0) return;
    const { dropped } = this.state;
    dropped.count += count;
    dropped.unreported += count;
    dropped.reason = this.mask(describeThrown(cause).error).slice(0, 500);
  }

  write(): void {
    const batch = this.batch.splice(0);
    this.length = 0;
    if (batch.length > 0) {
      const lines = batch.map(({ line }) => line);
      const { written, error } = append(this.file, lines);
      this.drop(batch.slice(written).filter(({ counts }) => counts).length, error);
    }

    const { dropped } = this.state;
    if (dropped.unreported === 0) return;
    const notice = {
      type: "dropped",
      time: Date.now(),
      count: dropped.unreported,
      reason: dropped.reason,
    } as const;
    if (append(this.file, [this.lineOf(notice)]).written === 1) dropped.unreported = 0;
  }

  private lineOf(record: EventRecord | NoticeRecord): string {
    return JSON.stringify({ format: 1, boot: this.state.boot, ...record });
  }
}
