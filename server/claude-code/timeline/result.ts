import * as z from "zod";
import { eventFacts } from "@/lib/claude-code/events";
import type { Outcome } from "@/lib/timeline";
import { parseJson } from "@/server/json";
import { HIDDEN_TEXT, quoteHider, type Mask } from "@/server/mask";
import type { SeenRun } from "@/server/timeline/sighting";

/** How one hook ended, as a transcript or a trace has it: unmasked, and with any text that it quotes. */
export interface Result {
  outcome: Outcome;
  durationMs?: number;
  exitCode?: number;
  stdout?: string;
  stderr?: string;
  /** A block's reason, or what the hook said as it failed. */
  said?: string;
  /** What went wrong, in Hookscope's words. */
  fault?: string;
}

const text = z.string().optional().catch(undefined);

const reply = z.object({
  continue: z.unknown().optional(),
  stopReason: text,
  systemMessage: text,
  decision: text,
  reason: text,
  hookSpecificOutput: z
    .object({
      permissionDecision: text,
      permissionDecisionReason: text,
      decision: z.object({ behavior: text, message: text }).optional().catch(undefined),
    })
    .optional()
    .catch(undefined),
});

const replyIn = (stdout = "") => reply.safeParse(parseJson(stdout)).data;

/** After a tool has run, a block cannot stop it, but Claude Code treats it as one and tells the model. */
const TELLS_MODEL = ["PostToolUse", "PostToolUseFailure"];

/** The reason, empty where none is given, or undefined if the JSON blocks nothing. */
function blockIn(event: string, stdout: string | undefined): string | undefined {
  const { hookSpecificOutput: specific, ...general } = replyIn(stdout) ?? {};
  if (specific?.permissionDecision === "deny") return specific.permissionDecisionReason ?? "";
  if (specific?.decision?.behavior === "deny") return specific.decision.message ?? "";
  if (!("continue" in general || "decision" in general)) return undefined;
  if (!eventFacts(event)?.canBlock && !TELLS_MODEL.includes(event)) return undefined;
  if (general.decision === "block") return general.reason ?? "";
  return general.continue === false ? (general.stopReason ?? "") : undefined;
}

/** What Claude Code makes of a process that has exited. One that it has not `awaited` cannot block. */
export function resultOfExit(event: string, exit: Omit<Result, "outcome">, awaited = true): Result {
  const { exitCode = 0, stdout, stderr = "" } = exit;
  const reason = blockIn(event, stdout);
  const exitBlocks = exitCode === 2 && (eventFacts(event)?.exit2Blocks || TELLS_MODEL.includes(event));
  if (awaited && (reason !== undefined || exitBlocks))
    return { ...exit, outcome: "blocked", said: reason ?? stderr };
  if (exitCode === 0) return { ...exit, outcome: "ok" };
  return { ...exit, outcome: "error", fault: `Exit code ${exitCode}`, said: stderr };
}

export interface Privacy {
  recordText: boolean;
  mask: Mask;
  /** The row names this folder anyway. Inputs and errors both hold it, which makes it no quote. */
  project: string | null | undefined;
  /** The text in the hook's input, or null if that cannot be found. Called only when it is needed. */
  inputTexts: () => string[] | null;
}

const MAX_SAID = 2000;
const MAX_OUTPUT = 16_000;
/** More input than this takes too long to search for quotes, so all that a hook said of it is hidden. */
const MAX_SEARCHED = 500_000;
/** Stands for the project's folder during that search. Unicode keeps it out of all text. */
const FOLDER = "\uFFFF";

/** What the history may hold of a result. */
export function runOf(
  result: Result,
  { recordText, mask, project, inputTexts }: Privacy,
): Omit<SeenRun, "hook"> {
  const { outcome, durationMs, exitCode, stdout = "", stderr = "", said = "", fault } = result;
  const cut = (whole: string, limit: number) => (whole.length > limit ? `${whole.slice(0, limit)}…` : whole);

  function shown(words: string): string {
    const masked = cut(mask(words.trim()), MAX_OUTPUT);
    if (recordText || !masked) return cut(masked, MAX_SAID);
    const texts = inputTexts();
    if (!texts || [...new Set(texts)].join("").length > MAX_SEARCHED) return HIDDEN_TEXT;
    const folded = (text: string) => (project ? text.replaceAll(project, FOLDER) : text);
    const hidden = quoteHider(
      texts.map((text) => folded(mask(text))),
      Infinity,
    )(folded(masked));
    return cut(
      hidden.replaceAll(FOLDER, () => project ?? FOLDER),
      MAX_SAID,
    );
  }

  const run: Omit<SeenRun, "hook"> = { outcome, durationMs, exitCode };
  const message = shown(replyIn(stdout)?.systemMessage ?? "");
  if (message) run.messages = [message];
  if (outcome === "blocked") run.reason = shown(said) || undefined;
  else if (fault ?? said) run.error = [fault, shown(said)].filter(Boolean).join(": ");
  if (!recordText) run.withheldOutput = stdout.length + stderr.length || undefined;
  if (recordText && stdout) run.stdout = cut(mask(stdout), MAX_OUTPUT);
  if (recordText && stderr) run.stderr = cut(mask(stderr), MAX_OUTPUT);
  return run;
}
