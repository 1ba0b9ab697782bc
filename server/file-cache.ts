import { fingerprint } from "./files";

/** Remembers results worked out from files, until one of those files changes. */
export class FileCache<T> {
  private readonly entries = new Map<string, { files: string[]; prints: string; value: T }>();

  constructor(private readonly limit = 5000) {}

  /** `file` is the main input. `otherInputs` names the files that the work turned out to read as well. */
  get(file: string, work: () => T, otherInputs: (value: T) => string[] = () => [], variant = ""): T {
    const key = `${file}\0${variant}`;
    const known = this.entries.get(key);
    if (known && known.prints === known.files.map(fingerprint).join()) return known.value;

    // Taken first, so that a write during the work makes the result stale rather than wrong for good.
    const print = fingerprint(file);
    const value = work();
    const others = otherInputs(value).filter((other) => other !== file);
    if (this.entries.size >= this.limit) this.entries.clear();
    this.entries.set(key, {
      files: [file, ...others],
      prints: [print, ...others.map(fingerprint)].join(),
      value,
    });
    return value;
  }
}
