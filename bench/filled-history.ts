import path from "node:path";
import { eventSighting } from "@/server/openclaw/recorder/spool";
import { closeStore, historyFile, openStore, transact } from "@/server/timeline/database";
import { save, type Draft } from "@/server/timeline/save";
import { event } from "./events";

const EVENTS_PER_SAVE = 1000;

/** Each commit writes a page of an index for every session in it, so few commits are much quicker. */
const SAVES_PER_COMMIT = 20;

const install = { mask: (text: string) => text, expectedHooks: () => [] };

/**
 * Stores `size` of the events in `events.ts` for the OpenClaw in `home`, as an import of the spool would. It leaves
 * out the reading of lines and the search for rows to merge with, which would double the wait.
 */
export async function fillHistory(
  home: string,
  dataDir: string,
  size: number,
  timeOf: (n: number) => number,
) {
  const draft = (n: number): Draft => ({
    happening: [eventSighting(install, { boot: "bench", ...event(n, timeOf(n)) })],
  });
  const store = await openStore(historyFile(dataDir), `openclaw:${path.join(home, ".openclaw")}`);
  let stored = 0;
  while (stored < size) {
    await transact(store, async (locked) => {
      for (let saves = 0; saves < SAVES_PER_COMMIT && stored < size; saves++) {
        const length = Math.min(EVENTS_PER_SAVE, size - stored);
        await save(
          locked,
          Array.from({ length }, () => draft(stored++)),
        );
      }
    });
  }
  await closeStore(store);
}
