import { realPath } from "./files";
import { atOneMoment, statOnce } from "./moment";

/** Timestamps move in steps: a tick of the system's clock, or up to two seconds where they have no fraction. */
const STEP_MS = { fine: 20, coarse: 2000 };

export interface Entry<T> {
  /** The main input comes first. */
  files: [string, ...string[]];
  variant: string;
  prints: string;
  value: T;
}

const keyOf = (file: string, variant: string) => `${file}\0${variant}`;

/** The other inputs were reached from the main one, so it also counts where links on the way lead. */
function printOf(file: string, index: number): string {
  const stats = statOnce(file);
  if (!stats) return "";
  return `${stats.ino}:${stats.size}:${stats.ctimeMs}:${index > 0 ? realPath(file) : ""}`;
}

/** Whether another write could bear the same timestamp, and so leave the print as it is. */
function isTooFresh(file: string, since: number): boolean {
  const changed = statOnce(file)?.ctimeMs ?? 0;
  const step = changed % 1000 === 0 ? STEP_MS.coarse : STEP_MS.fine;
  return changed > since - step && changed < Date.now() + step;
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
      if (!files.some((it) => isTooFresh(it, began)))
        this.add({ files, variant, prints: files.map(printOf).join(), value });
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

  all(): Entry<T>[] {
    return [...this.entries.values()];
  }
}
