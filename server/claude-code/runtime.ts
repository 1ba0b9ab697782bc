import type { HookReport } from "@/lib/hook";
import { ChangeHistory } from "@/server/changes/history";
import { createAnnouncer, keepReading, type Runtime, type RuntimeOptions } from "@/server/runtime";
import type { Setup } from "./cli/setup";
import { fullReport } from "./findings";
import { readInstall } from "./install";
import { joinHistory } from "./live-history";
import { targetId } from "./locate";
import { survey } from "./survey";
import { ClaudeCodeTarget } from "./target";

/** Starts everything that lives as long as a project is open: its watches, and its share in the history. */
export async function startRuntime(options: Setup & RuntimeOptions): Promise<Runtime> {
  const { host, dataDir } = options;
  const announcer = createAnnouncer();
  const history = await joinHistory(options);
  const { timeline } = history;
  try {
    const target = new ClaudeCodeTarget({ ...options, timeline, onChange: announcer.announce });
    const stopReading = await keepReading(() => target.reread());
    announcer.followRuns(timeline);
    return {
      target,
      timeline,
      claudeCode: { host, dataDir, install: () => target.survey.install, survey: () => target.survey },
      onStateChange: announcer.listen,
      async close() {
        stopReading();
        announcer.close();
        await history.close();
      },
    };
  } catch (error) {
    await history.close();
    throw error;
  }
}

/** A project's report, with no watch left on it. */
export async function glance(options: Setup & RuntimeOptions): Promise<HookReport> {
  const { host, dataDir } = options;
  const history = await joinHistory(options);
  const recent = await history.timeline.recentRuns().finally(() => history.close());
  return fullReport(survey(readInstall(host, dataDir)), new ChangeHistory(dataDir, targetId(host)), recent);
}
