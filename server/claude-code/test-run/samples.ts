import path from "node:path";
import {
  EVENT_NAMES,
  eventFacts,
  isEventName,
  type EventFacts,
  type EventName,
} from "@/lib/claude-code/events";
import { textField } from "@/lib/claude-code/handlers";
import { parseMatcher } from "@/lib/claude-code/matcher";
import type { TestSample } from "@/lib/test-run";
import { Failure } from "@/server/errors";
import { expandPath } from "@/server/host";
import { didYouMean, nearest } from "@/server/wording";
import { parseRule } from "../condition/condition";
import { matchesSubject } from "../match";
import type { Entry, Install } from "../model";
import { protectedExample } from "../recipes/added";
import { sampleCall, type Fields } from "./sample-tools";

/** Real ids are UUIDs, which the mask would take for secrets. */
const SESSION_ID = "sample";
const TURN = { prompt_id: "prompt-1", permission_mode: "default" };
const MODEL = "claude-opus-5-6";
const STEP = {
  ...TURN,
  effort: { level: "medium" },
  model: MODEL,
  context_window: { context_window_size: 1_000_000 },
};

export const SAMPLE_PROMPT = "Fix the failing test.";
export const SAMPLE_REPLY = "The test passes now.";

const AGENT = { agent_id: "agent-1", agent_type: "general-purpose" };
const STOP = {
  ...STEP,
  stop_hook_active: false,
  last_assistant_message: SAMPLE_REPLY,
  background_tasks: [],
  session_crons: [],
};
const TASK = {
  task_id: "1",
  task_subject: "Fix the failing test",
  task_description: "It fails since the last commit.",
};
const SWITCH = {
  from_model: MODEL,
  to_model: "claude-sonnet-4-6",
  requested_model: "sonnet",
  source: "command",
  context_tokens: 24_000,
};

function fieldsByEvent(project: string, tool: string, target?: string): Record<EventName, Fields> {
  const { input, response } = sampleCall(tool, project, target);
  const request = { tool_name: tool, tool_input: input };
  const call = { ...request, tool_use_id: "toolu_sample" };
  const inProject = (name: string) => path.join(project, name);
  return {
    Setup: { trigger: "init" },
    SessionStart: { source: "startup" },
    InstructionsLoaded: {
      file_path: inProject("CLAUDE.md"),
      memory_type: "Project",
      load_reason: "session_start",
    },
    UserPromptSubmit: { ...TURN, prompt: SAMPLE_PROMPT },
    UserPromptExpansion: {
      ...TURN,
      expansion_type: "slash_command",
      command_name: "review",
      command_args: "src",
      prompt: "/review src",
    },
    PreSkillShellCommand: { ...TURN, ...call, command_name: "review", invoked_by: "user" },
    PreToolUse: { ...STEP, ...call },
    PermissionRequest: { ...STEP, ...request, permission_suggestions: [] },
    PermissionDenied: { ...STEP, ...call, reason: "It was not asked for." },
    Elicitation: {
      mcp_server_name: "notes",
      message: "Which notebook?",
      requested_schema: { type: "object", properties: { notebook: { type: "string" } } },
    },
    ElicitationResult: { mcp_server_name: "notes", action: "accept", content: { notebook: "Work" } },
    PostToolUse: { ...STEP, ...call, tool_response: response, duration_ms: 28 },
    PostToolUseFailure: { ...STEP, ...call, error: "Exit code 1", is_interrupt: false, duration_ms: 12 },
    PostToolBatch: { ...STEP, tool_calls: [{ ...call, tool_response: "Done" }] },
    SubagentStart: AGENT,
    SubagentStop: { ...STOP, ...AGENT },
    TaskCreated: TASK,
    TaskCompleted: TASK,
    TeammateIdle: { teammate_name: "reviewer", team_name: "release" },
    MessageDisplay: {
      prompt_id: TURN.prompt_id,
      turn_id: "turn-1",
      message_id: "message-1",
      index: 0,
      final: true,
      delta: SAMPLE_REPLY,
    },
    Notification: {
      message: "Claude needs your permission to use Bash",
      notification_type: "permission_prompt",
    },
    Stop: STOP,
    StopFailure: { error: "rate_limit", error_details: "429 Too Many Requests" },
    Interrupt: { source: "user" },
    PreCompact: { trigger: "manual", custom_instructions: null },
    PostCompact: { trigger: "manual", compact_summary: "A failing test was fixed." },
    PreModelSwitch: SWITCH,
    PostModelSwitch: SWITCH,
    ConfigChange: { source: "project_settings", file_path: inProject(".claude/settings.json") },
    CwdChanged: { old_cwd: project, new_cwd: inProject("src") },
    DirectoryAdded: { directory: path.join(project, "..", "library"), source: "slash_command" },
    FileChanged: { file_path: inProject(".envrc"), event: "change" },
    WorktreeCreate: { name: "sample" },
    WorktreeRemove: { worktree_path: inProject(".claude/worktrees/sample") },
    SessionEnd: { prompt_id: TURN.prompt_id, reason: "other" },
  };
}

/** A subject that the hook's matcher takes, or else the one that it seems to be meant for. */
function subjectFor(
  { name, matches }: EventFacts,
  matcher: string | undefined,
  ruleTool: string | undefined,
) {
  const parsed = parseMatcher(name, matcher);
  if (!matches || (parsed.kind === "all" && !ruleTool)) return undefined;
  const spelled = (matcher ?? "")
    .split("|")
    .map((part) => part.replace(/\.[*+]/g, "example").replace(/[\\^$()]/g, ""));
  const named = parsed.kind === "names" ? parsed.names : spelled;
  // A name that no real event carries would make a wrong matcher look right.
  const possible = named.filter((it) =>
    matches.field === "tool_name" ? it.startsWith("mcp__") && it.includes("__", 5) : matches.open,
  );
  const subjects = [...(ruleTool ? [ruleTool] : []), ...matches.values, ...possible];
  const meant = nearest(named[0] ?? "", matches.values);
  return subjects.find((subject) => matchesSubject(name, matcher, subject)) ?? meant;
}

/** A command or a file that an `if` pattern takes. */
function targetFor(tool: string, pattern: string, { host }: Install): string {
  if (tool === "Bash") return pattern.replace(/[ :]\*$/, "").replaceAll("*", "example");
  const file = pattern.replaceAll("**/", "").replace(/\*+/g, "example");
  return file.startsWith("~/") ? expandPath(host, file) : file.replace(/^\//, "");
}

/** The same fields, with these at the front. */
export function withFirst(names: readonly string[], fields: Fields): Fields {
  const first = names.flatMap((name) => Object.entries(fields).filter(([key]) => key === name));
  return { ...Object.fromEntries(first), ...fields };
}

export function factsFor(event: string): EventFacts & { name: EventName } {
  const facts = eventFacts(event);
  if (facts && isEventName(event)) return { ...facts, name: event };
  throw new Failure("not-found", `Claude Code has no event \`${event}\`.${didYouMean(event, EVENT_NAMES)}`);
}

/** What Claude Code would send on the event. With a hook, it fits that hook's matcher and `if` where it can. */
export function sampleOf(
  event: string,
  install: Install,
  hook?: Pick<Entry, "matcher" | "handler">,
): TestSample {
  const facts = factsFor(event);
  const { project } = install;
  const written = hook && facts.takesIf ? textField(hook.handler, "if") : undefined;
  const rule = written ? parseRule(install.mask(written)) : undefined;
  const subject = subjectFor(facts, hook?.matcher, rule?.tool);
  const field = facts.matches?.field;
  const tool = (field === "tool_name" && subject) || "Bash";
  const target =
    rule?.tool === tool && rule.pattern
      ? targetFor(tool, rule.pattern, install)
      : hook && protectedExample(hook, install);
  const context = {
    session_id: SESSION_ID,
    cwd: project,
    hook_event_name: event,
    ...fieldsByEvent(project, tool, target)[facts.name],
    ...(field && subject && { [field]: field === "file_path" ? path.join(project, subject) : subject }),
  };
  return {
    event,
    // What a user is likely to edit comes first.
    input: { sessionKey: "", context: withFirst(facts.fields, context) },
    supplied: [
      {
        name: "transcript_path",
        note: "Unless the input names one, the run adds a short sample transcript.",
      },
    ],
  };
}
