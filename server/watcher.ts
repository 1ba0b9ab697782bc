import { watch, type FSWatcher } from "node:fs";
import path from "node:path";
import { isInside, stat } from "./files";

export interface WatchList {
  /** Any change to their direct entries counts. */
  dirs: string[];
  files: string[];
}

const SETTLE_MS = 40;
/** Only while the system refuses a watch, as when it has run out of them. */
const POLL_MS = 2000;

interface Watch {
  watcher: FSWatcher;
  /** Null for every entry. */
  names: Set<string> | null;
}

/** By folder, the entries that matter. A path that does not exist yet is awaited from its nearest parent. */
function interestsOf({ dirs, files }: WatchList): Map<string, Watch["names"]> {
  const interests = new Map<string, Watch["names"]>(
    dirs.filter((dir) => stat(dir)?.isDirectory()).map((dir) => [dir, null]),
  );
  for (let wanted of new Set([...dirs, ...files])) {
    while (
      !interests.has(path.dirname(wanted)) &&
      !stat(path.dirname(wanted))?.isDirectory() &&
      wanted !== path.dirname(wanted)
    ) {
      wanted = path.dirname(wanted);
    }
    const names = interests.get(path.dirname(wanted));
    if (names !== null)
      interests.set(path.dirname(wanted), (names ?? new Set<string>()).add(path.basename(wanted)));
  }
  return interests;
}

/**
 * Watches exactly the places that a read looked at, with one watch for each folder. chokidar would take
 * one for each file, and does not wait for a path whose parent is missing too.
 */
export class Watcher {
  private watches = new Map<string, Watch>();
  private settling: NodeJS.Timeout | undefined;
  private polling: NodeJS.Timeout | undefined;

  constructor(private readonly onChange: () => void) {}

  /** True if it began to watch somewhere new, where a change may have come before the watch did. */
  follow(list: WatchList): boolean {
    clearTimeout(this.polling);
    const former = this.watches;
    this.watches = new Map();
    let isNew = false;
    for (const [dir, names] of interestsOf(list)) {
      const watcher = former.get(dir)?.watcher ?? this.open(dir);
      isNew ||= watcher !== undefined && !former.has(dir);
      if (watcher) this.watches.set(dir, { watcher, names });
      former.delete(dir);
    }
    for (const { watcher } of former.values()) watcher.close();
    return isNew;
  }

  close(): void {
    this.follow({ dirs: [], files: [] });
    clearTimeout(this.settling);
  }

  private open(dir: string): FSWatcher | undefined {
    try {
      return watch(dir, (type, name) => {
        // A watch dies with its folder, and hears of that under the folder's own name.
        if (type === "rename" && name === path.basename(dir)) this.drop(dir);
        else if (name === null || (this.watches.get(dir)?.names?.has(name) ?? true)) this.changed();
      }).on("error", () => this.drop(dir));
    } catch {
      clearTimeout(this.polling);
      this.polling = setTimeout(this.onChange, POLL_MS);
    }
  }

  /** With the watches below it, which follow a moved folder to its new place. */
  private drop(dir: string) {
    for (const [watched, { watcher }] of this.watches) {
      if (!isInside(dir, watched)) continue;
      watcher.close();
      this.watches.delete(watched);
    }
    this.changed();
  }

  private changed() {
    this.settling ??= setTimeout(() => {
      this.settling = undefined;
      this.onChange();
    }, SETTLE_MS);
  }
}
