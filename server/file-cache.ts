import { realPath } from "./files";
import { atOneMoment, statOnce } from "./moment";

/** A file can be written twice under one timestamp, and some file systems count in steps of this length. */
const TIMESTAMP_STEP_MS = 2000;

export interface Entry<T> {
  /** The main input comes first. */
  files: [string, ...string[]];
  variant: string;
  prints: string;
  /** The files were old enough that any later write shows in their prints. */
  isSettled: boolean;
  value: T;
}

const keyOf = (file: string, variant: string) => `${file}\0${variant}`;

/** The other inputs were reached from the main one, so it also counts where links on the way lead. */
function printOf(file: string, index: number): string {
  const stats = statOnce(file);
  if (!stats) return "";
  return `${stats.ino}:${stats.size}:${stats.ctimeMs}:${index > 0 ? realPath(file) : ""}`;
}

/** Remembers results worked out from files, until one of those files changes. */
export class FileCache<T> {
  private readonly entries = new Map<string, Entry<T>>();

  constructor(private readonly limit = 5000) {}

  /** `file` is the main input. `otherInputs` names the files that the work turned out to read as well. */
  get(file: string, work: () => T, otherInputs: (value: T) => string[] = () => [], variant = ""): T {
    return atOneMoment((began) => {
      const known = this.entries.get(keyOf(file, variant));
      if (known && known.prints === known.files.map(printOf).join()) return known.value;

      // Taken first, so that a write during the work makes the result stale rather than wrong for good.
      statOnce(file);
      const value = work();
      const files: Entry<T>["files"] = [file, ...otherInputs(value).filter((other) => other !== file)];
      const isSettled = files.every((it) => (statOnce(it)?.ctimeMs ?? 0) < began - TIMESTAMP_STEP_MS);
      this.add({ files, variant, prints: files.map(printOf).join(), isSettled, value });
      return value;
    });
  }

  /** Also for an entry of another process, which like any other counts only while its files are the same. */
  add(entry: Entry<T>): void {
    if (this.entries.size >= this.limit) this.clear();
    this.entries.set(keyOf(entry.files[0], entry.variant), entry);
  }

  clear(): void {
    this.entries.clear();
  }

  /** The entries that are fit to outlive this process. */
  settled(): Entry<T>[] {
    return [...this.entries.values()].filter(({ isSettled }) => isSettled);
  }
}
