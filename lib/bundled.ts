import type { Options } from "./settings";
import type { Session } from "./timeline";

export const MEMORY_OPTIONS = ["messages", "llmSlug", "model"] as const;
export const DEFAULT_MESSAGES = 15;

export const MAX_MEMORY_FILES = 20_000;
export const MAX_MEMORY_BYTES = 1024 * 1024;
export const MAX_MEMORY_SEARCH = 200;
export const MAX_BOOT_BYTES = 256 * 1024;

/** The options that session-memory will not use as they are written. It says nothing of them itself. */
export function memoryOptionFaults({
  messages,
  llmSlug,
  model,
}: Options): { key: string; message: string }[] {
  const faults: { key: string; message: string }[] = [];
  const ignored = (key: string, wanted: string, result: string) =>
    faults.push({ key, message: `\`${key}\` is not ${wanted}, so it is ignored and ${result}.` });

  if (typeof messages === "number" && messages > 0) {
    const message = `\`messages\` is rounded down to ${Math.floor(messages)}.`;
    if (!Number.isInteger(messages)) faults.push({ key: "messages", message });
  } else if (messages !== undefined) {
    const wanted = typeof messages === "string" ? "a number but text in quotes" : "a number above 0";
    ignored("messages", wanted, `${DEFAULT_MESSAGES} are kept`);
  }
  if (llmSlug !== undefined && typeof llmSlug !== "boolean")
    ignored("llmSlug", "`true` or `false` without quotes", "files are named by time");
  if (model !== undefined && typeof model !== "string") ignored("model", "text", "the agent’s model is used");
  return faults;
}

export interface ConfiguredModels {
  /** The model that every agent starts from. Null if they differ, or if the config names none. */
  primary: string | null;
  suggestions: { value: string; aliasOf: string | null }[];
}

export interface Turn {
  /** Null for text that is no one's message, such as a note added later. */
  role: "user" | "assistant" | null;
  text: string;
}

export interface MemorySummary {
  name: string;
  /** As its heading has it, in the gateway's time zone: "2026-01-16 14:30:00 Asia/Seoul". */
  written: string;
  sessionKey: string;
  session: Session;
  /** Where the `/new` or `/reset` came from. */
  source: string | null;
  /** Why the session was reset with no command: "daily" or "idle". */
  reason: string | null;
}

export interface Memory extends MemorySummary {
  file: string;
  sessionId: string | null;
  turns: Turn[];
  /** The file goes on past `MAX_MEMORY_BYTES`. */
  isCut: boolean;
}

/** Newest first. */
export interface MemoryPage {
  agent: string;
  dir: string;
  /** The excerpt is from the first message, or from the first that matches the search. */
  memories: (MemorySummary & { excerpt: string })[];
  nextCursor: number | null;
  /** These count the whole folder, whatever the search. `unlisted` are past `MAX_MEMORY_FILES`. */
  counts: { own: number; others: number; unreadable: number; unlisted: number };
}

export interface BootFile {
  /** The agent that runs it: the first of those whose workspace this is. */
  agent: string;
  sharedWith: string[];
  file: string;
  exists: boolean;
  /** Masked, with LF line ends and no BOM. Empty if the file is missing or cannot be edited. */
  text: string;
  /** Why it cannot be edited here. */
  locked: string | null;
}

export interface CommandLogSummary {
  file: string;
  /** Null if there is no log. */
  bytes: number | null;
  /** The last entry that can be read. */
  last: {
    time: string;
    event: string;
    sessionKey: string | null;
    session: Session | null;
    source: string | null;
    sender: string | null;
  } | null;
  endsBadly: boolean;
}
