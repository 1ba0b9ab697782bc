import type { Store } from "./database";
import { addSightings } from "./merge";
import { selectEntries } from "./queries";
import { toEntry } from "./rows";
import type { Sighting } from "./sighting";

/** A history that is locked for writing. */
export interface Ledger {
  /** The leading sighting of each of a session's rows, with both ends of the range included. */
  read(sessionKey: string, from: number, to: number): Promise<Sighting[]>;
  /** A sighting with a serial replaces a lower version of itself. */
  add(sightings: Sighting[]): Promise<void>;
  bookmark(path: string): Promise<string | undefined>;
  /** Null removes it. */
  setBookmark(path: string, state: string | null): Promise<void>;
}

function selectBookmarks({ db, target }: Store) {
  return db.selectFrom("cursors").select(["path", "state"]).where("target", "=", target);
}

export async function readBookmarks(store: Store): Promise<Map<string, string>> {
  const rows = await selectBookmarks(store).execute();
  return new Map(rows.map(({ path, state }) => [path, state]));
}

export function ledgerOf(store: Store): Ledger {
  const { db, target } = store;
  return {
    async read(sessionKey, from, to) {
      const rows = await selectEntries(store)
        .where("session_key", "=", sessionKey)
        .where("time", ">=", from)
        .where("time", "<=", to)
        .execute();
      return rows.map((row) => toEntry(row).happening[0]);
    },
    add: (sightings) => addSightings(store, sightings),
    async bookmark(path) {
      return (await selectBookmarks(store).where("path", "=", path).executeTakeFirst())?.state;
    },
    async setBookmark(path, state) {
      if (state !== null) await db.replaceInto("cursors").values({ target, path, state }).execute();
      else await db.deleteFrom("cursors").where("target", "=", target).where("path", "=", path).execute();
    },
  };
}
