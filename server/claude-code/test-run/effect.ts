import type { EventFacts } from "@/lib/claude-code/events";
import type { RawHandler } from "@/lib/claude-code/handlers";
import type { Effect } from "@/lib/claude-code/test-run";
import { code, codeList } from "@/server/wording";
import { misplacedFields, readOutput, type HookJson, type HookOutput } from "./hook-output";

/** How a hook ended. An HTTP hook has no exit code: its body is `stdout`, and a bad status a `failure`. */
export interface Answer {
  exitCode: number | null;
  stdout: string;
  stderr: string;
  /** Why it gave no answer. */
  failure?: { outcome: "error" | "timeout"; message: string };
}

export interface Reading {
  outcome: "ok" | "blocked" | "error" | "timeout";
  error: string | null;
  effect: Effect;
}

type Decision = Pick<Effect, "kind" | "headline"> & { reason?: string; why?: string };

const AFTER_TOOL = ["PostToolUse", "PostToolUseFailure"];
/** To block these is to make Claude go on. */
const STOPS = ["Stop", "SubagentStop"];
const IGNORES_ON_FAILURE = [...STOPS, "TaskCompleted", "TeammateIdle"];
const UNHEARD = ["StopFailure", "Interrupt"];
const WORKTREES = ["WorktreeCreate", "WorktreeRemove"];
const TAKES_CONTEXT = [
  ...["Setup", "SessionStart", "UserPromptSubmit", "UserPromptExpansion", "SubagentStart", "Notification"],
  ...["PreToolUse", ...AFTER_TOOL, "PostToolBatch", "PostModelSwitch", ...STOPS],
];

const GOES_ON: Partial<Record<string, string>> = {
  PreToolUse: "The call goes ahead, subject to your permission rules.",
  PermissionRequest: "You are asked for permission as usual.",
  UserPromptSubmit: "The prompt goes to Claude.",
  Stop: "Claude finishes its reply.",
  WorktreeCreate: "What it printed is taken as the new worktree's path.",
};

const DENIED: Decision = { kind: "blocks", headline: "Permission is denied without asking you." };

const goesOn = ({ name }: EventFacts, why?: string): Decision => ({
  kind: "proceeds",
  headline: GOES_ON[name] ?? "The session goes on.",
  why,
});

/** Undefined on an event that has nothing to block. */
function blocking(event: EventFacts, reason: string | undefined, why: string): Decision | undefined {
  const kind = event.exit2Blocks ? "blocks" : AFTER_TOOL.includes(event.name) ? "feedback" : undefined;
  const headline = event.exit2.replace("stderr as the reason", "stderr").replace("stderr", "the reason");
  return kind && { kind, headline, reason, why };
}

function permissionDecision(event: EventFacts, json: HookJson): Decision | undefined {
  const { permissionDecision, permissionDecisionReason: reason = json.reason } =
    json.hookSpecificOutput ?? {};
  const why = `Its JSON decides ${code(permissionDecision ?? json.decision ?? "")}.`;
  switch (permissionDecision ?? (json.decision === "approve" ? "allow" : undefined)) {
    case "deny":
      return blocking(event, reason, why);
    case "allow":
      return {
        kind: "allows",
        headline: "It goes ahead without asking you, unless a rule or another hook denies it.",
        reason,
        why,
      };
    case "ask":
      return {
        kind: "asks",
        headline: "You are asked to confirm. With `claude -p` it is refused.",
        reason,
        why,
      };
    case "defer":
      return {
        kind: "defers",
        headline: "`claude -p` ends here, and leaves the call for a resumed session.",
        why,
      };
    default:
      return undefined;
  }
}

function jsonDecision(event: EventFacts, json: HookJson): Decision | undefined {
  const { decision, action, additionalContext } = json.hookSpecificOutput ?? {};
  if (event.name === "PermissionRequest" && decision) {
    return decision.behavior === "deny"
      ? { ...DENIED, reason: decision.message }
      : { kind: "allows", headline: "Permission is granted without asking you." };
  }
  if (event.name.startsWith("Elicitation") && action) {
    const kind = action === "accept" ? "allows" : "blocks";
    return { kind, headline: `The MCP server gets the answer ${code(action)}.` };
  }
  const permission = ["PreToolUse", "PreSkillShellCommand", "PreModelSwitch"].includes(event.name)
    ? permissionDecision(event, json)
    : undefined;
  if (permission) return permission;
  if (json.decision === "block") {
    const ignored = `\`decision: block\` does nothing on ${code(event.name)}.`;
    return blocking(event, json.reason, "Its JSON decides `block`.") ?? goesOn(event, ignored);
  }
  return STOPS.includes(event.name) && additionalContext
    ? { kind: "feedback", headline: "Claude reads the added context and goes on working." }
    : undefined;
}

function failureOf(event: EventFacts, answer: Answer, output: HookOutput, isHttp: boolean): string | null {
  const { exitCode, failure, stderr } = answer;
  if (failure) return failure.message;
  if (exitCode === 2 && blocking(event, undefined, "")) return null;
  if (exitCode) return [`It exited with code ${exitCode}.`, stderr.trim()].filter(Boolean).join("\n");
  if (output.kind === "invalid") return output.fault;
  return isHttp && output.kind === "text" && output.text ? "The response's body is not a JSON object." : null;
}

function failedDecision(
  event: EventFacts,
  handler: RawHandler,
  { exitCode }: Answer,
  error: string,
): Decision {
  const wantsBlock = handler.onFailure === "block";
  const failsAnyway = WORKTREES.includes(event.name);
  const heedsOption = !IGNORES_ON_FAILURE.includes(event.name);
  if (wantsBlock && event.name === "PermissionRequest")
    return { ...DENIED, reason: error, why: "The hook failed, and it has `onFailure: block`." };
  const blocked =
    (failsAnyway || (wantsBlock && heedsOption)) &&
    blocking(
      event,
      error,
      failsAnyway ? "The hook failed." : "The hook failed, and it has `onFailure: block`.",
    );
  if (blocked) return blocked;
  if (exitCode === 2) return goesOn(event, `Exit code 2 does not block ${code(event.name)}. ${event.exit2}`);
  if (wantsBlock) return goesOn(event, `\`onFailure: block\` does nothing on ${code(event.name)}.`);
  if (!event.exit2Blocks) return goesOn(event, "The hook failed, which stops nothing.");
  const orOnFailure = heedsOption ? ", or set `onFailure: block`" : "";
  return goesOn(
    event,
    exitCode
      ? `Exit code ${exitCode} does not block: it counts as the hook's own failure. To block, exit with 2${orOnFailure}.`
      : `A hook that fails or times out does not block${orOnFailure && ", unless it has `onFailure: block`"}.`,
  );
}

function decide(
  event: EventFacts,
  handler: RawHandler,
  answer: Answer,
  json: HookJson,
  error: string | null,
) {
  const decided = jsonDecision(event, json);
  const endsTurn = json.continue === false && !["SessionStart", "Setup", "SessionEnd"].includes(event.name);
  const stop: Decision = {
    kind: "stops",
    headline: `Claude stops, and the turn ends.${event.name === "PreToolUse" ? " The call itself still runs." : ""}`,
    reason: json.stopReason,
    why: "Its JSON has `continue: false`.",
  };
  const byExit =
    answer.exitCode === 2 &&
    blocking(event, decided?.reason ?? answer.stderr.trim(), "It exited with code 2.");
  const failed = error === null ? undefined : failedDecision(event, handler, answer, error);
  const block = [byExit, decided, failed].find((it) => it && it.kind === "blocks");
  if (endsTurn && (!block || STOPS.includes(event.name))) return stop;
  return block || byExit || decided || failed || goesOn(event);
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
    /^\s*\{\s*"/m.test(text) && "Its JSON is not read, since stdout holds other text too.",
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
  const error = failureOf(event, answer, output, handler.type === "http");
  const ignored = unheard(event, handler, output, answer);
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
