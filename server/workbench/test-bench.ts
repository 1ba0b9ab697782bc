import type { TestReplay, TestRequest, TestResult, TestSample } from "@/lib/test-run";
import type { SavedInputs } from "./saved-inputs";

/** Test runs of one target's hooks. */
export interface TestBench {
  sample(event: string, agent?: string): TestSample;
  /** A row of the timeline, as an input. */
  replay(rowId: number, agent?: string): Promise<TestReplay>;
  /** A handler's failure is a result. Only a run that cannot be started is thrown. */
  run(request: TestRequest, signal?: AbortSignal): Promise<TestResult>;
  inputs: SavedInputs;
}
