// These tables, and the reader, describe the behaviour of Claude Code 2.1.358.
import { EVENT_TABLE } from "./event-table";
import { HANDLERS, type HandlerType } from "./handlers";

export const STAGES = {
  session: "A session starts",
  prompt: "You send a prompt",
  tool: "Claude uses a tool",
  agents: "Subagents and tasks",
  reply: "Claude replies",
  context: "Context and model",
  workspace: "Files and settings",
  end: "The session ends",
} as const;
export type Stage = keyof typeof STAGES;

/** What an event's matcher is compared with. */
export interface Subject {
  /** The field of the input. Of `file_path`, only the file's name is compared. */
  field: string;
  label: string;
  values: readonly string[];
  /** Whether there can be other values than these. */
  open: boolean;
}

export interface EventFacts {
  name: string;
  stage: Stage;
  when: string;
  /** Null where a matcher is ignored. */
  matches: Subject | null;
  /** Whether a hook can stop what is happening, by its exit code or by JSON. */
  canBlock: boolean;
  exit2Blocks: boolean;
  /** What exit code 2 does, as a sentence. */
  exit2: string;
  /** Whether Claude reads the plain stdout of a hook that succeeds. */
  stdoutToModel: boolean;
  /** The handler types that run on it. */
  types: readonly HandlerType[];
  /** On other events, a hook with `if` never runs. */
  takesIf: boolean;
  /** The default in seconds for command, HTTP and MCP hooks. */
  timeout: number;
  /** Its input, besides the `COMMON_INPUT`. */
  fields: readonly string[];
  /** One of the five that most hooks use. */
  common: boolean;
}

export type EventName = keyof typeof EVENT_TABLE;

export const COMMON_INPUT = ["session_id", "transcript_path", "cwd", "hook_event_name"] as const;

const DEFAULTS = {
  matches: null,
  canBlock: false,
  exit2: "Nothing is blocked. You see stderr.",
  stdoutToModel: false,
  types: ["command", "http", "mcp_tool"],
  takesIf: false,
  timeout: HANDLERS.command.timeout,
  common: false,
} as const;

/** In the order of a session's life. */
export const EVENTS: readonly EventFacts[] = Object.entries(EVENT_TABLE).map(([name, row]) => ({
  ...DEFAULTS,
  exit2Blocks: "canBlock" in row,
  name,
  ...row,
}));

export const EVENT_NAMES = EVENTS.map(({ name }) => name);

const BY_NAME = new Map(EVENTS.map((event) => [event.name, event]));

export function eventFacts(name: string): EventFacts | undefined {
  return BY_NAME.get(name);
}

export function isEventName(name: string): name is EventName {
  return BY_NAME.has(name);
}

/** The seconds that a hook gets when it sets no `timeout`. */
export function defaultTimeout(event: string, type: HandlerType): number {
  const { main, timeout } = HANDLERS[type];
  return main === "prompt" ? timeout : (eventFacts(event)?.timeout ?? timeout);
}
