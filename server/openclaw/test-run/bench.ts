import type { TestRequest, TestResult } from "@/lib/test-run";
import { Failure, messageOf } from "@/server/errors";
import type { Host } from "@/server/host";
import type { Sighting } from "@/server/timeline/sighting";
import type { Timeline } from "@/server/timeline/timeline";
import { SavedInputs } from "@/server/workbench/saved-inputs";
import type { TestBench } from "@/server/workbench/test-bench";
import { targetId } from "../locate";
import type { Survey } from "../survey";
import { testSighting } from "./history-row";
import { replayOf } from "./replay";
import { runHandler } from "./run";
import { sampleOf } from "./samples";
import { maskOf } from "./surroundings";

/** Each may keep a core busy, and the console needs one too. */
export const MAX_RUNS_AT_ONCE = 4;

interface BenchOptions {
  host: Host;
  dataDir: string;
  timeline: Pick<Timeline, "event" | "page" | "record">;
  survey: (agent?: string) => Survey;
}

export function openTestBench({ host, dataDir, timeline, survey }: BenchOptions): TestBench {
  let running = 0;
  let lastTime = 0;

  async function record(sighting: Sighting): Promise<number | null> {
    await timeline.record(sighting);
    const { time } = sighting;
    const { events } = await timeline.page({ kinds: ["test"], from: time, to: time + 1, limit: 1 });
    return events[0]?.id ?? null;
  }

  async function run(request: TestRequest, signal?: AbortSignal): Promise<TestResult> {
    const current = survey(request.agent);
    const input = request.input ?? sampleOf(request.event, current).input;
    // The store takes two rows of one millisecond for one row told twice.
    const time = (lastTime = Math.max(Date.now(), lastTime + 1));
    const finding = await runHandler(current, { ...request, input, time }, signal);
    try {
      return { ...finding, rowId: await record(testSighting(current.install, input, finding, time)) };
    } catch (error) {
      return { ...finding, rowId: null, notes: [...finding.notes, messageOf(error)] };
    }
  }

  return {
    sample: (event, agent) => sampleOf(event, survey(agent)),
    async replay(rowId, agent) {
      const row = await timeline.event(rowId);
      if (!row) throw new Failure("not-found", `There is no event ${rowId} in the history.`);
      return replayOf(row, survey(agent));
    },
    async run(request, signal) {
      if (running >= MAX_RUNS_AT_ONCE)
        throw new Failure("conflict", `${running} test runs are under way. Wait for one of them to end.`);
      running++;
      return run(request, signal).finally(() => running--);
    },
    inputs: new SavedInputs(dataDir, targetId(host), () => maskOf(survey().install)),
  };
}
