import type { EventFacts } from "@/lib/claude-code/events";
import type { RawHandler } from "@/lib/claude-code/handlers";
import type { Effect } from "@/lib/claude-code/test-run";
import { code } from "@/server/wording";
import type { Answer, HookJson } from "./hook-output";

export type Decision = Pick<Effect, "kind" | "headline"> & { reason?: string; why?: string };

export const AFTER_TOOL = ["PostToolUse", "PostToolUseFailure"];
/** To block these is to make Claude go on. */
export const STOPS = ["Stop", "SubagentStop"];
const IGNORES_ON_FAILURE = [...STOPS, "TaskCompleted", "TeammateIdle"];
const WORKTREES = ["WorktreeCreate", "WorktreeRemove"];

const GOES_ON: Partial<Record<string, string>> = {
  PreToolUse: "The call goes ahead, subject to your permission rules.",
  PermissionRequest: "You are asked for permission as usual.",
  UserPromptSubmit: "The prompt goes to Claude.",
  Stop: "Claude finishes its reply.",
  WorktreeCreate: "What it printed is taken as the new worktree's path.",
};

const DENIED: Decision = { kind: "blocks", headline: "Permission is denied without asking you." };

export const goesOn = ({ name }: EventFacts, why?: string): Decision => ({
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

export function jsonDecision(event: EventFacts, json: HookJson): Decision | undefined {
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

/** A block wins over all else, whether it comes from the exit code, the JSON or a failure. */
export function decide(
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
  const reason = (decided?.kind === "blocks" && decided.reason) || answer.stderr.trim();
  const byExit = answer.exitCode === 2 && blocking(event, reason, "It exited with code 2.");
  const failed = error === null ? undefined : failedDecision(event, handler, answer, error);
  const block = [byExit, decided, failed].find((it) => it && it.kind === "blocks");
  if (endsTurn && (!block || STOPS.includes(event.name))) return stop;
  return block || byExit || decided || failed || goesOn(event);
}
