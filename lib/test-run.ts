import * as z from "zod";
import type { Place } from "./problem";
import type { Json } from "./settings";
import type { Omission, Run } from "./timeline";

/** In any text of an input, this stands for the folder that the run uses as its workspace. */
export const WORKSPACE = "$WORKSPACE";

export const DEFAULT_TIMEOUT_MS = 10_000;
const MIN_TIMEOUT_MS = 100;
export const MAX_TIMEOUT_MS = 120_000;
export const MAX_INPUT_LENGTH = 256 * 1024;
const MAX_DRAFT_LENGTH = 1024 * 1024;

export const SIDE_EFFECTS =
  "A test run executes the hook's real code with your permissions and secrets. Whatever it sends, writes or deletes really happens.";

const MAX_DEPTH = 32;

/** zod's own check overflows the stack on deep nesting. */
function isJson(value: unknown, depth: number): boolean {
  if (typeof value !== "object")
    return ["string", "boolean"].includes(typeof value) || Number.isFinite(value);
  return value === null || (depth < MAX_DEPTH && Object.values(value).every((it) => isJson(it, depth + 1)));
}

const json = z.custom<Json>(
  (value) => isJson(value, 0),
  `A context holds only JSON values, nested ${MAX_DEPTH} deep at most.`,
);

/** What the user edits of an event. The run adds its type, action, time and an empty list of replies. */
export const testInput = z
  .strictObject({ sessionKey: z.string().max(1000), context: z.record(z.string(), json) })
  .refine((input) => JSON.stringify(input).length <= MAX_INPUT_LENGTH, "An input may be up to 256 KiB.");

export interface TestInput {
  sessionKey: string;
  context: Record<string, Json>;
}

export const testEvent = z.string().min(1).max(200);
export const testWorkspace = z.enum(["scratch", "real"]);

export const testRequest = z.object({
  /** The hook's id. */
  id: z.string().min(1).max(1000),
  agent: z.string().max(200).optional(),
  event: testEvent,
  /** The event's sample, if left out. */
  input: testInput.optional(),
  /** Unsaved texts as the editor holds them, masks included. `document` is HOOK.md. */
  draft: z
    .object({ handler: z.string().max(MAX_DRAFT_LENGTH), document: z.string().max(MAX_DRAFT_LENGTH) })
    .partial()
    .optional(),
  workspace: testWorkspace.default("scratch"),
  timeoutMs: z.number().int().min(MIN_TIMEOUT_MS).max(MAX_TIMEOUT_MS).default(DEFAULT_TIMEOUT_MS),
});

export type TestRequest = z.infer<typeof testRequest>;

/** Where a sample depends on the hook or on the agent, it is made to fit them. */
export const sampleQuery = testRequest.pick({ id: true, agent: true, event: true }).partial({ id: true });
export const replayQuery = testRequest.pick({ agent: true }).extend({ id: z.number().int() });

export interface TestSample {
  event: string;
  input: TestInput;
  /** Fields of the context that the run adds, and that no page is shown, such as `cfg`. */
  supplied: { name: string; note: string }[];
}

/** A field of a replayed event that is not as it really was. */
export interface ReplayGap {
  /** Dotted path in the context. */
  path: string;
  /** `unseen`: no source reported it. `masked`: it holds a mask where a secret was. */
  why: Omission["why"] | "unseen" | "masked";
  /** Whether the input has the sample's value or a placeholder there. If not, the field is absent, cut or masked. */
  filled: boolean;
  /** One sentence for people. */
  note: string;
}

export interface TestReplay extends TestSample {
  /** When the event happened, in ISO 8601. */
  time: string;
  /** The hooks that the row names, those that failed first. */
  hooks: string[];
  gaps: ReplayGap[];
}

export const inputName = z.string().trim().min(1, "Give it a name.").max(80);

/** Saving under a name that is taken replaces that input. */
export const savedInput = z.object({ name: inputName, event: testEvent, input: testInput });

export interface SavedInput {
  name: string;
  event: string;
  input: TestInput;
  /** ISO 8601. */
  savedAt: string;
}

export interface OutputChunk {
  stream: "stdout" | "stderr";
  text: string;
}

export interface ContextChange {
  /** Dotted path in the context. */
  path: string;
  change: "added" | "changed" | "removed";
  /** As short JSON text. Both are absent inside `cfg`, whose values no page is shown. */
  before?: string;
  after?: string;
}

export interface WrittenFile {
  /** Relative to the workspace. */
  path: string;
  change: "added" | "changed" | "removed";
  bytes: number | null;
  /** The start of a text file in a scratch folder, which is gone after the run. Otherwise null. */
  text: string | null;
}

/** `files` is for bootstrap records, as in any run. `durationMs` is the handler's own, without the import. */
export interface TestResult extends Omit<Run, "hook" | "outcome"> {
  hook: string;
  outcome: "ok" | "error" | "timeout";
  event: string;
  /** How far it got: `import` if the handler was never called. */
  stage: "import" | "handler";
  /** Whether an unsaved text ran. */
  draft: boolean;
  /** The error's line in the handler's own file, also when `errorPlace` is in a helper that it called. */
  handlerPlace?: Place;
  /** What the gateway does with `messages` for this event. */
  replies: { delivered: boolean; note: string };
  /** Console output in order. `cut` when there was more. */
  output: { chunks: OutputChunk[]; cut: boolean };
  contextChanges: ContextChange[];
  /** `partial` when the folder was too large to be compared whole, or the list was cut. */
  workspace: { kind: z.infer<typeof testWorkspace>; path: string; files: WrittenFile[]; partial: boolean };
  /** `source` says how it was chosen: only `gateway` is known to be the one that the gateway runs on. */
  node: { path: string; version: string; source: "gateway" | "path" | "hookscope" };
  /** What else the author should know, such as that the hook does not listen to this event. */
  notes: string[];
  /** Its row in the timeline. Null if the history could not be written. */
  rowId: number | null;
}
