import path from "node:path";
import type { CheckedIntent } from "@/lib/intent";
import type { EventCount } from "@/lib/runs";
import type { Status } from "@/lib/status";
import type { TimelineEvent } from "@/lib/timeline";
import type { ChangeDesk } from "@/server/changes/desk";
import { LiveDesk, READ_ONLY_CONSOLE } from "@/server/changes/live-desk";
import { Failure } from "@/server/errors";
import { userHome } from "@/server/host";
import type { RuntimeOptions } from "@/server/runtime";
import type { HookAddress, Target } from "@/server/target";
import type { Timeline } from "@/server/timeline/timeline";
import type { WatchList } from "@/server/watcher";
import { openDesk } from "./changes";
import { explainEvent, mapEvents } from "./event-map";
import { fullReport } from "./findings";
import { readInstall } from "./install";
import type { ClaudeHost } from "./model";
import { recorderStatus } from "./recorder/status";
import { findHook, lazySurvey, type Survey } from "./survey";
import { watchList } from "./watch-list";

interface TargetOptions extends RuntimeOptions {
  host: ClaudeHost;
  dataDir: string;
  timeline: Pick<Timeline, "recentRuns">;
  onChange: () => void;
}

/** The hooks that a session in one project would meet, over time. */
export class ClaudeCodeTarget implements Target {
  survey: Survey;
  private readonly desk: ChangeDesk;
  private readonly live: LiveDesk;

  constructor(private readonly options: TargetOptions) {
    const { host, dataDir, onChange } = options;
    // One change is often read several times over, and only the last reading is reported.
    const read = () => lazySurvey(readInstall(host, dataDir));
    this.survey = read();
    this.desk = openDesk(host, dataDir);
    this.live = new LiveDesk(this.desk, () => {
      this.survey = read();
      onChange();
    });
  }

  /** Reads the files again, and answers with the places to watch for the next change. */
  async reread(): Promise<WatchList> {
    await this.live.reread();
    return watchList(this.survey, this.desk.history.watched());
  }

  status(): Status {
    const { key, host, readOnly, demo } = this.options;
    return {
      key,
      program: "claude-code",
      label: `Claude Code · ${demo ? "demo" : path.basename(host.project) || host.project}`,
      connection: {
        state: "none",
        reason: "Each session reads its hooks from files, and so does Hookscope.",
      },
      recorder: recorderStatus(this.survey.install),
      home: userHome(host),
      readOnly: readOnly ? READ_ONLY_CONSOLE : null,
      demo,
    };
  }

  async report() {
    const recent = await this.options.timeline.recentRuns();
    return fullReport(this.survey, this.desk.history, recent);
  }

  async files({ id }: HookAddress) {
    const { readHookFiles } = await import("./hook-files");
    return readHookFiles(findHook(this.survey, id), this.survey.install);
  }

  /** Only the script that a command calls is shown, not what that goes on to load. */
  helper(_: HookAddress, file: string) {
    return Promise.reject(new Failure("not-found", `\`${file}\` is not among this hook's files.`));
  }

  async eventMap(counts: EventCount[]) {
    const { hooks } = await this.report();
    return mapEvents(this.survey, hooks, counts);
  }

  explain(row: TimelineEvent) {
    return Promise.resolve(explainEvent(this.survey, row));
  }

  preview(intent: CheckedIntent) {
    return this.desk.preview(intent);
  }

  save(intent: CheckedIntent, accepted?: string) {
    return this.live.save(intent, accepted);
  }

  changes(page: { cursor?: number | null; limit: number }) {
    return this.desk.history.page(page);
  }
}
