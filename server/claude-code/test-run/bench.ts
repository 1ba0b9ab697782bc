import type { HookTestRequest, HookTestResult } from "@/lib/claude-code/test-run";
import type { TestReplay, TestSample } from "@/lib/test-run";
import { messageOf } from "@/server/errors";
import type { Timeline } from "@/server/timeline/timeline";
import { rowToReplay } from "@/server/workbench/replay";
import { nextTestTime, recordTest, withRunSlot } from "@/server/workbench/runs";
import { SavedInputs } from "@/server/workbench/saved-inputs";
import { targetId } from "../locate";
import type { ClaudeHost } from "../model";
import { findHook, type Survey } from "../survey";
import { testSighting } from "./history-row";
import { replayOf } from "./replay";
import { runHook } from "./run";
import { factsFor, sampleOf } from "./samples";

export interface HookBench {
  /** It fits the hook's matcher and `if`, unless `tool` asks for another call. */
  sample(hook: string | undefined, event: string, tool?: string): TestSample;
  replay(rowId: number): Promise<TestReplay>;
  /** A hook's failure is a result. Only a run that cannot be tried is thrown. */
  run(request: HookTestRequest, signal?: AbortSignal): Promise<HookTestResult>;
  inputs: SavedInputs;
}

interface BenchOptions {
  host: ClaudeHost;
  dataDir: string;
  timeline: Pick<Timeline, "event" | "page" | "record">;
  survey: () => Survey;
}

export function openTestBench({ host, dataDir, timeline, survey }: BenchOptions): HookBench {
  async function run(request: HookTestRequest, signal?: AbortSignal): Promise<HookTestResult> {
    const current = survey();
    const { install } = current;
    const hook = findHook(current, request.id);
    const event = factsFor(request.event ?? hook.entry.event);
    const input = (request.input ?? sampleOf(event.name, install, hook.entry).input).context;
    const time = nextTestTime();
    const finding = await runHook(hook, install, { event, input, timeoutMs: request.timeoutMs, signal });
    if (finding.outcome === "expected") return { ...finding, rowId: null };
    try {
      return { ...finding, rowId: await recordTest(timeline, testSighting(install, input, finding, time)) };
    } catch (error) {
      return { ...finding, rowId: null, notes: [...finding.notes, messageOf(error)] };
    }
  }

  return {
    sample(id, event, tool) {
      const current = survey();
      const entry = id === undefined ? undefined : findHook(current, id).entry;
      return sampleOf(event, current.install, tool === undefined ? entry : { matcher: tool, handler: {} });
    },
    replay: async (rowId) => replayOf(await rowToReplay(timeline, rowId), survey().install),
    run: (request, signal) => withRunSlot(() => run(request, signal)),
    inputs: new SavedInputs(dataDir, targetId(host), () => survey().install.mask),
  };
}
