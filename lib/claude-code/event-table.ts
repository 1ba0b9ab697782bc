import type { EventFacts } from "./events";
import { TOOL_NAMES } from "./tools";

type Row = Pick<EventFacts, "stage" | "when"> & Partial<Omit<EventFacts, "name">>;

const ANY_TYPE = ["command", "http", "mcp_tool", "prompt", "agent"] as const;
const LOCAL_TYPES = ["command", "mcp_tool"] as const;

const closed = (field: string, label: string, values: string[]) => ({ field, label, values, open: false });
const open = (field: string, label: string, values: readonly string[] = []) => ({
  field,
  label,
  values,
  open: true,
});
const TOOL = open("tool_name", "tool name", TOOL_NAMES);
const AGENT = open("agent_type", "subagent type", ["general-purpose", "Explore", "Plan"]);
const MODEL = open("to_model", "new model");
const SERVER = open("mcp_server_name", "MCP server");
const COMPACTION = closed("trigger", "trigger", ["manual", "auto"]);

const CALL = ["tool_name", "tool_input", "tool_use_id"];
const STOP = ["stop_hook_active", "last_assistant_message"];
const TASK = ["task_id", "task_subject", "task_description", "teammate_name", "team_name"];
const SWITCH = ["from_model", "to_model", "requested_model", "source", "context_tokens"];

const blocks = (exit2: string) => ({ canBlock: true, exit2 });
const TELLS_CLAUDE = "Claude reads stderr. The tool has already run.";
const IGNORED = "Nothing: output and exit code are ignored.";

/** In the order of a session's life. What a row leaves out is in `DEFAULTS`, in events.ts. */
export const EVENT_TABLE = {
  Setup: {
    stage: "session",
    when: "Claude Code is run with `--init` or `--maintenance`.",
    matches: closed("trigger", "trigger", ["init", "maintenance"]),
    types: LOCAL_TYPES,
    fields: ["trigger"],
  },
  SessionStart: {
    stage: "session",
    when: "A session starts or resumes, and after `/clear` or compaction.",
    matches: closed("source", "source", ["startup", "resume", "clear", "compact", "fork"]),
    types: LOCAL_TYPES,
    fields: ["source"],
    stdoutToModel: true,
    common: true,
  },
  InstructionsLoaded: {
    stage: "session",
    when: "A CLAUDE.md or a rules file is loaded.",
    matches: closed("load_reason", "reason", [
      "session_start",
      "nested_traversal",
      "path_glob_match",
      "include",
      "compact",
    ]),
    fields: ["file_path", "memory_type", "load_reason"],
  },
  UserPromptSubmit: {
    stage: "prompt",
    when: "You submit a prompt, before Claude reads it.",
    ...blocks("The prompt is erased, and you see stderr."),
    types: ANY_TYPE,
    timeout: 30,
    fields: ["prompt", "source"],
    stdoutToModel: true,
  },
  UserPromptExpansion: {
    stage: "prompt",
    when: "A slash command that you typed expands into a prompt.",
    matches: open("command_name", "command name"),
    ...blocks("The command is not expanded, and you see stderr."),
    types: ANY_TYPE,
    fields: ["expansion_type", "command_name", "command_args", "prompt"],
    stdoutToModel: true,
  },
  PreSkillShellCommand: {
    stage: "prompt",
    when: "A skill's inline shell command is about to run.",
    matches: TOOL,
    ...blocks("The command does not run, and Claude reads stderr."),
    takesIf: true,
    fields: [...CALL, "command_name", "invoked_by"],
  },
  PreToolUse: {
    stage: "tool",
    when: "Claude is about to use a tool.",
    matches: TOOL,
    ...blocks("The call is blocked, and Claude reads stderr as the reason."),
    types: ANY_TYPE,
    takesIf: true,
    fields: CALL,
    common: true,
  },
  PermissionRequest: {
    stage: "tool",
    when: "You are about to be asked for permission.",
    matches: TOOL,
    canBlock: true,
    exit2Blocks: false,
    exit2: "You are asked as usual. To deny, print a JSON decision.",
    types: ["command", "http", "mcp_tool", "prompt"],
    takesIf: true,
    fields: ["tool_name", "tool_input", "permission_suggestions"],
  },
  PermissionDenied: {
    stage: "tool",
    when: "Auto mode has denied a tool call.",
    matches: TOOL,
    types: ANY_TYPE,
    takesIf: true,
    fields: [...CALL, "reason"],
  },
  Elicitation: {
    stage: "tool",
    when: "An MCP server asks you for input.",
    matches: SERVER,
    ...blocks("The request is denied."),
    fields: ["mcp_server_name", "message", "requested_schema"],
  },
  ElicitationResult: {
    stage: "tool",
    when: "You have answered an MCP server.",
    matches: SERVER,
    ...blocks("Your answer becomes a refusal."),
    fields: ["mcp_server_name", "action", "content"],
  },
  PostToolUse: {
    stage: "tool",
    when: "A tool call has succeeded.",
    matches: TOOL,
    exit2: TELLS_CLAUDE,
    types: ANY_TYPE,
    takesIf: true,
    fields: [...CALL, "tool_response", "duration_ms"],
    common: true,
  },
  PostToolUseFailure: {
    stage: "tool",
    when: "A tool call has failed.",
    matches: TOOL,
    exit2: TELLS_CLAUDE,
    types: ANY_TYPE,
    takesIf: true,
    fields: [...CALL, "error", "is_interrupt"],
  },
  PostToolBatch: {
    stage: "tool",
    when: "All the tool calls of one step are done.",
    ...blocks("The turn ends."),
    types: ANY_TYPE,
    fields: ["tool_calls"],
  },
  SubagentStart: {
    stage: "agents",
    when: "A subagent starts.",
    matches: AGENT,
    fields: ["agent_id", "agent_type"],
  },
  SubagentStop: {
    stage: "agents",
    when: "A subagent is about to finish.",
    matches: AGENT,
    ...blocks("The subagent reads stderr and goes on working."),
    types: ANY_TYPE,
    fields: [...STOP, "agent_id", "agent_type", "agent_transcript_path"],
  },
  TaskCreated: {
    stage: "agents",
    when: "A task is being created.",
    ...blocks("The task is not created, and Claude reads stderr."),
    types: ANY_TYPE,
    fields: TASK,
  },
  TaskCompleted: {
    stage: "agents",
    when: "A task is being marked as done.",
    ...blocks("The task stays open, and Claude reads stderr."),
    types: ANY_TYPE,
    fields: TASK,
  },
  TeammateIdle: {
    stage: "agents",
    when: "A teammate is about to go idle.",
    ...blocks("The teammate reads stderr and goes on working."),
    types: ANY_TYPE,
    fields: ["teammate_name", "team_name"],
  },
  MessageDisplay: {
    stage: "reply",
    when: "Lines of Claude's reply are being shown.",
    timeout: 10,
    fields: ["turn_id", "message_id", "index", "final", "delta"],
  },
  Notification: {
    stage: "reply",
    when: "Claude Code notifies you, as when it waits for permission or input.",
    matches: open("notification_type", "notification type", [
      "permission_prompt",
      "idle_prompt",
      "auth_success",
      "elicitation_dialog",
      "elicitation_complete",
      "elicitation_response",
    ]),
    fields: ["message", "title", "notification_type"],
    common: true,
  },
  Stop: {
    stage: "reply",
    when: "Claude is about to finish its reply.",
    ...blocks("Claude reads stderr and goes on working."),
    types: ANY_TYPE,
    fields: STOP,
    common: true,
  },
  StopFailure: {
    stage: "reply",
    when: "An API error ends the turn.",
    matches: open("error", "error", [
      "rate_limit",
      "overloaded",
      "authentication_failed",
      "billing_error",
      "invalid_request",
      "server_error",
      "max_output_tokens",
      "model_not_found",
      "oauth_org_not_allowed",
      "account_on_hold",
      "verification_required",
      "cloud_credential_error",
      "unknown",
    ]),
    exit2: IGNORED,
    fields: ["error", "error_details"],
  },
  Interrupt: {
    stage: "reply",
    when: "The turn is interrupted.",
    matches: closed("source", "source", ["user", "session", "system"]),
    exit2: IGNORED,
    fields: ["source", "reason", "via"],
  },
  PreCompact: {
    stage: "context",
    when: "The conversation is about to be compacted.",
    matches: COMPACTION,
    ...blocks("The conversation is not compacted."),
    fields: ["trigger", "custom_instructions"],
  },
  PostCompact: {
    stage: "context",
    when: "The conversation has been compacted.",
    matches: COMPACTION,
    fields: ["trigger", "compact_summary"],
  },
  PreModelSwitch: {
    stage: "context",
    when: "A switch of model has been asked for.",
    matches: MODEL,
    ...blocks("The model stays, and you see stderr."),
    timeout: 30,
    fields: SWITCH,
  },
  PostModelSwitch: {
    stage: "context",
    when: "The model has changed.",
    matches: MODEL,
    timeout: 30,
    fields: SWITCH,
    stdoutToModel: true,
  },
  ConfigChange: {
    stage: "workspace",
    when: "A settings file or a skill changes during a session.",
    matches: closed("source", "source", [
      "user_settings",
      "project_settings",
      "local_settings",
      "policy_settings",
      "skills",
    ]),
    ...blocks("The session ignores the change, unless it is to managed settings."),
    fields: ["source", "file_path"],
  },
  CwdChanged: { stage: "workspace", when: "The working folder changes.", fields: ["old_cwd", "new_cwd"] },
  DirectoryAdded: {
    stage: "workspace",
    when: "A working folder is added to the session.",
    matches: closed("source", "source", ["slash_command", "register_repo_root"]),
    fields: ["directory", "source"],
  },
  FileChanged: {
    stage: "workspace",
    when: "A file that the matcher names changes.",
    matches: open("file_path", "file name"),
    fields: ["file_path", "event"],
  },
  WorktreeCreate: {
    stage: "workspace",
    when: "A worktree is needed. The hook creates it in git's place and prints its path.",
    ...blocks("Creating the worktree fails, as with any code but 0."),
    fields: ["name"],
  },
  WorktreeRemove: {
    stage: "workspace",
    when: "A worktree is to be removed.",
    ...blocks("Removing the worktree fails, as with any code but 0."),
    fields: ["worktree_path"],
  },
  SessionEnd: {
    stage: "end",
    when: "The session ends.",
    matches: closed("reason", "reason", ["clear", "resume", "logout", "prompt_input_exit", "other"]),
    timeout: 1.5,
    fields: ["reason"],
  },
} satisfies Record<string, Row>;
