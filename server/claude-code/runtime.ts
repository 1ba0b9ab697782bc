import { messageOf } from "@/server/errors";
import { createAnnouncer, keepReading, type Runtime, type RuntimeOptions } from "@/server/runtime";
import type { Setup } from "./cli/setup";
import { feedHistory, openHistory } from "./history";
import { ClaudeCodeTarget } from "./target";

/** Starts everything that lives as long as a project is open: the database, the watches and the spool's reader. */
export async function startRuntime(options: Setup & RuntimeOptions): Promise<Runtime> {
  const { host, dataDir, readOnly } = options;
  const announcer = createAnnouncer();
  const timeline = await openHistory(host, dataDir);
  const target = new ClaudeCodeTarget({ ...options, timeline, onChange: announcer.announce });
  const stopReading = await keepReading(() => target.reread());

  const sources = feedHistory(timeline, { host, dataDir, onRecorderNews: announcer.announce });
  sources.follow();
  if (!readOnly) timeline.keepPruned((error) => console.error(messageOf(error)));
  announcer.followRuns(timeline);

  return {
    target,
    timeline,
    claudeCode: { host, dataDir, install: () => target.survey.install, survey: () => target.survey },
    onStateChange: announcer.listen,
    async close() {
      stopReading();
      announcer.close();
      await sources.close();
      await timeline.close();
    },
  };
}
