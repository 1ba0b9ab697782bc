export const HANDLER_TYPES = ["command", "http", "mcp_tool", "prompt", "agent"] as const;
export type HandlerType = (typeof HANDLER_TYPES)[number];

/** A handler as it is written, unknown keys and wrong types included. */
export type RawHandler = Readonly<Record<string, unknown>>;

export interface HandlerFacts {
  label: string;
  /** The field that says what the handler does. */
  main: "command" | "url" | "tool" | "prompt";
  required: readonly string[];
  /** Besides the `COMMON_FIELDS`. */
  optional: readonly string[];
  /** In seconds. Some events allow less: see `defaultTimeout`. */
  timeout: number;
}

const COMMON_FIELDS = ["if", "timeout", "statusMessage", "once"] as const;

export const HANDLERS: Record<HandlerType, HandlerFacts> = {
  command: {
    label: "Command",
    main: "command",
    required: ["command"],
    optional: ["args", "shell", "async", "asyncRewake", "onFailure"],
    timeout: 600,
  },
  http: {
    label: "HTTP request",
    main: "url",
    required: ["url"],
    optional: ["headers", "allowedEnvVars", "onFailure"],
    timeout: 600,
  },
  mcp_tool: {
    label: "MCP tool",
    main: "tool",
    required: ["server", "tool"],
    optional: ["input", "onFailure"],
    timeout: 600,
  },
  prompt: {
    label: "Prompt",
    main: "prompt",
    required: ["prompt"],
    optional: ["model", "continueOnBlock"],
    timeout: 30,
  },
  agent: { label: "Agent", main: "prompt", required: ["prompt"], optional: ["model"], timeout: 60 },
};

export function isHandlerType(type: unknown): type is HandlerType {
  return HANDLER_TYPES.some((known) => known === type);
}

/** Every key that a handler of this type takes. */
export function fieldsOf(type: HandlerType): string[] {
  return ["type", ...HANDLERS[type].required, ...HANDLERS[type].optional, ...COMMON_FIELDS];
}

export function textField(handler: RawHandler, key: string): string | undefined {
  const value = handler[key];
  return typeof value === "string" ? value : undefined;
}

/** The scopes whose files Hookscope changes. */
export const EDITABLE_SCOPES = ["user", "project", "local"] as const;
export type EditableScope = (typeof EDITABLE_SCOPES)[number];

/** A slash command's frontmatter counts as a skill's, as it does for Claude Code. */
export const SCOPES = [...EDITABLE_SCOPES, "managed", "plugin", "skill", "agent"] as const;
export type Scope = (typeof SCOPES)[number];

export const SCOPE_FACTS: Record<Scope, { label: string; reach: string }> = {
  user: { label: "User", reach: "You, in every project" },
  project: { label: "Project", reach: "Everyone who works on this project" },
  local: { label: "Local", reach: "You, in this project only" },
  managed: { label: "Managed", reach: "Everyone on this machine, set by an administrator" },
  plugin: { label: "Plugin", reach: "Wherever the plugin is enabled" },
  skill: { label: "Skill", reach: "From when the skill is used until the session ends" },
  agent: { label: "Subagent", reach: "While the subagent runs" },
};

export function isEditableScope(scope: Scope): scope is EditableScope {
  return EDITABLE_SCOPES.some((editable) => editable === scope);
}
