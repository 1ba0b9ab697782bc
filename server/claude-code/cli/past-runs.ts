import type { RecentRuns } from "@/lib/runs";
import { plain } from "@/server/cli/terminal";
import { messageOf } from "@/server/errors";
import { feedHistory, openHistory } from "../history";
import type { Setup } from "./setup";

/** Reads what is new in the spool first. A history that cannot be used does not stop a report. */
export async function readRecentRuns(
  { host, dataDir }: Setup,
  readOnly?: boolean,
): Promise<Map<string, RecentRuns> | undefined> {
  try {
    const timeline = await openHistory(host, dataDir);
    const sources = feedHistory(timeline, { host, dataDir, readOnly });
    try {
      await sources.catchUp();
      return await timeline.recentRuns();
    } finally {
      await sources.close();
      await timeline.close();
    }
  } catch (error) {
    console.error(plain(`${messageOf(error)} Going on without the hooks' runs.`));
    return undefined;
  }
}
