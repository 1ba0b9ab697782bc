import { plain } from "@/server/cli/terminal";
import { messageOf } from "@/server/errors";
import { openHistory } from "../history";
import type { Install } from "../install";
import type { Evidence } from "../ladder/rung";
import { spoolFile } from "../recorder/places";
import { spoolLog } from "../recorder/spool";
import { lastRunsOf, readRunHistory } from "../run-history";
import type { Setup } from "./setup";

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
