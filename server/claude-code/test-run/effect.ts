import type { EventFacts } from "@/lib/claude-code/events";
import type { RawHandler } from "@/lib/claude-code/handlers";
import type { Effect } from "@/lib/claude-code/test-run";
import { code, codeList } from "@/server/wording";
import { AFTER_TOOL, decide, goesOn, jsonDecision, STOPS, type Decision } from "./decision";
import { misplacedFields, readOutput, type Answer, type HookOutput } from "./hook-output";

export interface Reading {
  outcome: "ok" | "blocked" | "error" | "timeout";
  error: string | null;
  effect: Effect;
}

const UNHEARD = ["StopFailure", "Interrupt"];
const TAKES_CONTEXT = [
  ...["Setup", "SessionStart", "UserPromptSubmit", "UserPromptExpansion", "SubagentStart", "Notification"],
  ...["PreToolUse", ...AFTER_TOOL, "PostToolBatch", "PostModelSwitch", ...STOPS],
];

function failureOf(answer: Answer, output: HookOutput, isHttp: boolean): string | null {
  const { exitCode, failure, stderr } = answer;
  if (failure) return failure.message;
  if (exitCode) return [`It exited with code ${exitCode}.`, stderr.trim()].filter(Boolean).join("\n");
  if (output.kind === "invalid") return output.fault;
  return isHttp && output.kind === "text" && output.text ? "The response's body is not a JSON object." : null;
}

function remarksOn(
  event: EventFacts,
  { exitCode, stderr }: Answer,
  output: HookOutput,
  { kind, reason }: Decision,
) {
  const json = output.kind === "json" ? output.json : {};
  const { updatedInput, additionalContext, permissionDecision } = json.hookSpecificOutput ?? {};
  const misplaced = misplacedFields(json);
  const text = output.kind === "text" ? output.text : "";
  const isUnread = text && !(event.stdoutToModel && exitCode === 0) && event.name !== "WorktreeCreate";
  return [
    exitCode === 2 && kind === "blocks" && !reason && "It gave no reason. Print one to stderr.",
    exitCode === 2 && permissionDecision === "allow" && "`allow` cannot undo exit code 2.",
    exitCode === 127 && "Code 127 is the shell's for a command that was not found.",
    exitCode === 126 && "Code 126 is the shell's for a file that is not executable.",
    exitCode === 2 &&
      /can(?:not|'t) open|syntax error/i.test(stderr) &&
      "This looks like the interpreter's own error, which has the code 2 as well. If so, it happens for every input.",
    /^[ \t]*\{\s*"/m.test(text) && "Its JSON is not read, since stdout holds other text too.",
    isUnread && "Claude does not read what it printed to stdout.",
    misplaced.length > 0 &&
      `${codeList(misplaced)} counts only inside \`hookSpecificOutput\`, and is ignored.`,
    updatedInput &&
      kind !== "blocks" &&
      event.name === "PreToolUse" &&
      "`updatedInput` replaces the tool's input.",
    additionalContext &&
      !TAKES_CONTEXT.includes(event.name) &&
      `${code(event.name)} takes no \`additionalContext\`.`,
    STOPS.includes(event.name) &&
      ["blocks", "feedback"].includes(kind) &&
      "The hook then runs again with `stop_hook_active: true`. If it answers the same, this repeats.",
  ];
}

function unheard(
  event: EventFacts,
  handler: RawHandler,
  output: HookOutput,
  answer: Answer,
): Decision | null {
  if (UNHEARD.includes(event.name))
    return goesOn(event, `What a hook answers on ${code(event.name)} is ignored.`);
  if (handler.async !== true && handler.asyncRewake !== true && output.kind !== "async") return null;
  const why = "It runs in the background, so it cannot block or decide anything.";
  if (handler.asyncRewake !== true || answer.exitCode !== 2) return goesOn(event, why);
  const headline = "Claude is woken later, and reads the reason.";
  return { kind: "feedback", headline, reason: answer.stderr.trim() || answer.stdout.trim(), why };
}

/** What Claude Code would do with this answer, were it the only hook. Nothing in it is masked. */
export function readAnswer(event: EventFacts, handler: RawHandler, answer: Answer): Reading {
  const output = readOutput(event.name, answer.failure ? "" : answer.stdout);
  const json = output.kind === "json" ? output.json : {};
  const ignored = unheard(event, handler, output, answer);
  const heedsExit2 = ignored
    ? ignored.kind === "feedback"
    : event.exit2Blocks || AFTER_TOOL.includes(event.name);
  const error =
    answer.exitCode === 2 && heedsExit2 ? null : failureOf(answer, output, handler.type === "http");
  const decision = ignored ?? decide(event, handler, answer, json, error);

  const plain = output.kind === "text" && event.stdoutToModel && error === null && answer.exitCode === 0;
  const added = TAKES_CONTEXT.includes(event.name) ? json.hookSpecificOutput?.additionalContext : undefined;
  const points = [decision.why, ...(ignored ? [] : remarksOn(event, answer, output, decision))];
  const meantToBlock =
    !ignored &&
    (error === null
      ? answer.exitCode === 2 || decision.kind === "blocks"
      : jsonDecision(event, json)?.kind === "blocks");
  return {
    outcome: meantToBlock ? "blocked" : error === null ? "ok" : (answer.failure?.outcome ?? "error"),
    error: meantToBlock ? null : error,
    effect: {
      kind: decision.kind,
      headline: decision.headline,
      points: points.flatMap((point) => point || []),
      reason: decision.reason || null,
      context: (plain && !ignored ? output.text : added) || null,
      notice: json.systemMessage || null,
    },
  };
}
