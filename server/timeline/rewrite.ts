import { inOrder } from "./group";
import type { Entry } from "./rows";
import type { Draft } from "./save";
import type { Happening, Sighting } from "./sighting";

/** Changes to rows, gathered in memory so that only those which end up different are written. */
export class Rewrite {
  private readonly loaded = new Map<number, { entry: Entry; was: Happening }>();
  private readonly absorbed = new Set<Entry>();
  private readonly added: Happening[] = [];

  /** Gives one object for each row, however often it is read. */
  load(entries: Entry[]): Entry[] {
    for (const entry of entries) {
      if (!this.loaded.has(entry.id)) this.loaded.set(entry.id, { entry, was: entry.happening });
    }
    return [...new Set(entries.flatMap(({ id }) => this.loaded.get(id)?.entry ?? []))];
  }

  add(happening: Happening): void {
    this.added.push(happening);
  }

  /** `absorbed` are rows that proved to be this one. */
  set(entry: Entry, [first, ...rest]: Happening, absorbed: Entry[] = []): void {
    const isError = ({ moment }: Sighting) => Number(moment === "during");
    entry.happening = [first, ...rest.sort((a, b) => isError(a) - isError(b) || inOrder(a, b))];
    for (const other of absorbed) {
      entry.replaces.push(other.id, ...other.replaces);
      this.absorbed.add(other);
    }
  }

  drafts(): Draft[] {
    const changed = this.changed().filter(({ entry }) => !this.absorbed.has(entry));
    const added = this.added.toSorted(([a], [b]) => a.time - b.time);
    return [...changed.map(({ entry }) => entry), ...added.map((happening) => ({ happening }))];
  }

  /** Each happening that changed, as it was and as it is. */
  touched(): Happening[] {
    return [...this.changed().flatMap(({ entry, was }) => [was, entry.happening]), ...this.added];
  }

  private changed() {
    return [...this.loaded.values()].filter(
      ({ entry, was }) =>
        this.absorbed.has(entry) ||
        entry.happening.length !== was.length ||
        entry.happening.some((sighting, index) => sighting !== was[index]),
    );
  }
}
