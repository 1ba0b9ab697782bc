import * as z from "zod";
import { testEvent, testInput, testRequest, type TestResult } from "../test-run";
import type { Run } from "../timeline";
import type { HandlerType } from "./handlers";
import type { Judgement } from "./tester";

/** An input's `context` is all that the hook reads. Its `sessionKey` is not used. */
export const hookTestRequest = testRequest.pick({ id: true, timeoutMs: true }).extend({
  /** The hook's own, if left out. */
  event: testEvent.optional(),
  input: testInput.optional(),
});

export type HookTestRequest = z.infer<typeof hookTestRequest>;

/** What Claude Code would do with a hook's answer. Texts mark code with backticks. */
export interface Effect {
  kind: "proceeds" | "blocks" | "feedback" | "allows" | "asks" | "defers" | "stops";
  headline: string;
  /** Why, and what else follows. */
  points: string[];
  /** The reason that goes with a decision. */
  reason: string | null;
  /** What is added to Claude's context. */
  context: string | null;
  /** What the user is shown. */
  notice: string | null;
}

/** Only command and HTTP hooks are run. The others have `filledIn`, and their outcome is `expected`. */
export interface HookTestResult extends Pick<Run, "outcome" | "durationMs" | "messages" | "error"> {
  /** The hook's id. */
  hook: string;
  name: string;
  event: string;
  type: HandlerType;
  exitCode: number | null;
  httpStatus: number | null;
  /** An HTTP response's body counts as stdout. */
  output: TestResult["output"];
  effect: Effect | null;
  /** The prompt, or the MCP tool's input, as Claude Code would send it. */
  filledIn: string | null;
  /** Whether the hook's matcher and `if` take this input. */
  match: Judgement;
  notes: string[];
  /** Its row in the timeline, if it has one. */
  rowId: number | null;
}

/** The types that a test run executes, each with what the user is told first. */
export const SIDE_EFFECTS_BY_TYPE: Partial<Record<string, string>> = {
  command:
    "A test run executes the hook's real command in the project, with your permissions and secrets. Whatever it sends, writes or deletes really happens.",
  http: "A test run sends the input to the hook's real URL, with its headers and their secrets. Whatever that server does with it really happens.",
};
