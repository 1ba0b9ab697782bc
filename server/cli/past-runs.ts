import { messageOf } from "@/server/errors";
import { openHistory } from "@/server/openclaw/history";
import type { Install } from "@/server/openclaw/install";
import type { Evidence } from "@/server/openclaw/ladder/rung";
import { spoolFile } from "@/server/openclaw/recorder/places";
import { spoolLog } from "@/server/openclaw/recorder/spool";
import { lastRunsOf, readRunHistory } from "@/server/openclaw/run-history";
import type { Setup } from "./options";
import { plain } from "./terminal";

type PastRuns = Pick<Evidence, "history" | "lastRuns">;

/** Reads what is new in the spool first. A history that cannot be used does not stop a report. */
export async function readPastRuns({ host, dataDir }: Setup, install: Install): Promise<PastRuns | null> {
  const spool = spoolLog({ mask: install.mask, expectedHooks: () => [] }, spoolFile(install.paths));
  try {
    const timeline = await openHistory(host, dataDir);
    try {
      while (await timeline.importBatch(spool));
      const history = await readRunHistory(timeline);
      return { history, lastRuns: lastRunsOf(history, install) };
    } finally {
      await timeline.close();
    }
  } catch (error) {
    console.error(plain(`${messageOf(error)} Going on without the hooks' runs.`));
    return null;
  }
}
