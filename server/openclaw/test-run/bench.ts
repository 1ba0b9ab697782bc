import type { TestRequest, TestResult } from "@/lib/test-run";
import { messageOf } from "@/server/errors";
import type { Host } from "@/server/host";
import type { Timeline } from "@/server/timeline/timeline";
import { rowToReplay } from "@/server/workbench/replay";
import { nextTestTime, recordTest, withRunSlot } from "@/server/workbench/runs";
import { SavedInputs } from "@/server/workbench/saved-inputs";
import type { TestBench } from "@/server/workbench/test-bench";
import { targetId } from "../locate";
import type { Survey } from "../survey";
import { testSighting } from "./history-row";
import { replayOf } from "./replay";
import { runHandler } from "./run";
import { sampleOf } from "./samples";
import { maskOf } from "./surroundings";

interface BenchOptions {
  host: Host;
  dataDir: string;
  timeline: Pick<Timeline, "event" | "page" | "record">;
  survey: (agent?: string) => Survey;
}

export function openTestBench({ host, dataDir, timeline, survey }: BenchOptions): TestBench {
  async function run(request: TestRequest, signal?: AbortSignal): Promise<TestResult> {
    const current = survey(request.agent);
    const input = request.input ?? sampleOf(request.event, current).input;
    const time = nextTestTime();
    const finding = await runHandler(current, { ...request, input, time }, signal);
    try {
      return {
        ...finding,
        rowId: await recordTest(timeline, testSighting(current.install, input, finding, time)),
      };
    } catch (error) {
      return { ...finding, rowId: null, notes: [...finding.notes, messageOf(error)] };
    }
  }

  return {
    sample: (event, agent) => sampleOf(event, survey(agent)),
    replay: async (rowId, agent) => replayOf(await rowToReplay(timeline, rowId), survey(agent)),
    run: (request, signal) => withRunSlot(() => run(request, signal)),
    inputs: new SavedInputs(dataDir, targetId(host), () => maskOf(survey().install)),
  };
}
