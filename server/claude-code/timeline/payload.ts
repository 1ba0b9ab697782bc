import * as z from "zod";
import type { Json } from "@/lib/settings";
import type { Omission } from "@/lib/timeline";
import { parseJson } from "@/server/json";
import { SECRET_NAME, type Mask } from "@/server/mask";

const optionalText = z.string().optional().catch(undefined);

const hookInput = z.looseObject({
  session_id: z.string().min(1).max(200),
  hook_event_name: z.string().min(1).max(200),
  transcript_path: optionalText,
  agent_transcript_path: optionalText,
  cwd: optionalText,
  agent_id: optionalText,
  tool_use_id: optionalText,
});

export type Payload = z.infer<typeof hookInput>;

/** Claude Code writes the common fields first, then the event's name, then the tool's. */
const HEAD = /^\{.{0,8000}?"hook_event_name":"\w+"(,"tool_name":"[^"\\]+")?/s;

export function parsePayload(text: string): Payload | undefined {
  return hookInput.safeParse(parseJson(text)).data;
}

/** Of a payload that was cut at the spool's limit, enough to say what happened. */
export function parseHead(text: string): Payload | undefined {
  return parsePayload(`${HEAD.exec(text)?.[0] ?? ""}}`);
}

/** Fields that name or classify something. A string anywhere else is text, also one of a later release. */
const NAMES = new Set(
  `session_id transcript_path cwd hook_event_name prompt_id permission_mode agent_id agent_type model
  effort.level tool_name tool_use_id tool_calls.tool_name tool_calls.tool_use_id source trigger via
  command_name invoked_by expansion_type agent_transcript_path notification_type from_model to_model
  teammate_name team_name task_id mcp_server_name action file_path memory_type load_reason name
  worktree_path old_cwd new_cwd event directory`.split(/\s+/),
);
/** On other events, these hold a sentence. */
const NAMES_BY_EVENT = new Map([
  ["SessionEnd", "reason"],
  ["Interrupt", "reason"],
  ["StopFailure", "error"],
]);
/** These are random, which a mask takes for a secret, and results are joined by them. */
export const IDS = /_id$|transcript_path$/;
/** Here a number may say as much as a word. */
const CONTENT = /(^|\.)(tool_input|tool_response|content)(\.|$)/;
const FIELD_NAME = /^(?!__proto__$)[\w$-]{1,64}$/;

const MAX_VALUES = 400;
const MAX_DEPTH = 8;
/** In all, as much as a test run takes for its input. */
const MAX_TEXT = 200_000;
const MAX_NAME = 4096;

export interface Kept {
  context: Record<string, Json>;
  omitted: Record<string, Omission>;
}

/** What the history may hold of an event's input. */
export function keptOf(payload: Payload, recordText: boolean, mask: Mask): Kept {
  const omitted: Kept["omitted"] = {};
  const room = { values: MAX_VALUES, text: MAX_TEXT };
  const eventsOwn = NAMES_BY_EVENT.get(payload.hook_event_name);

  function omit(at: string, why: Omission["why"], length?: number): Json | undefined {
    omitted[at] = length === undefined ? { why } : { why, length };
    return undefined;
  }

  /** `field` is the path without the positions in lists. */
  function copy(value: unknown, at: string, field: string, depth: number): Json | undefined {
    room.values--;
    if (value === null || typeof value === "boolean") return value;
    if (typeof value === "number") return recordText || !CONTENT.test(field) ? value : omit(at, "text");
    const isName = typeof value === "string" && (NAMES.has(field) || field === eventsOwn);
    if (isName && value.length <= MAX_NAME) return IDS.test(field) ? value : mask(value);
    if (SECRET_NAME.test(field.split(".").at(-1) ?? "")) return omit(at, "never");
    if (typeof value === "string") {
      if (!recordText) return omit(at, "text", value.length);
      if (value.length > room.text) return omit(at, "size", value.length);
      room.text -= value.length;
      return mask(value);
    }
    if (typeof value !== "object" || depth >= MAX_DEPTH) return omit(at, "size");
    if (!Array.isArray(value)) return copyFields(value, at, field, depth);
    const members: Json[] = [];
    for (const [index, member] of value.entries()) {
      if (room.values <= 0) break;
      members.push(copy(member, `${at}.${index}`, field, depth + 1) ?? null);
    }
    if (members.length < value.length) omit(at, "size", value.length);
    return members;
  }

  function copyFields(owner: object, at: string, field: string, depth: number): Record<string, Json> {
    const fields: Record<string, Json> = {};
    const under = (parent: string, key: string) => (parent ? `${parent}.${key}` : key);
    for (const [key, value] of Object.entries(owner)) {
      // The top level goes on, so that one large field does not cost an event its ids.
      if (room.values <= (depth === 0 ? -MAX_VALUES : 0)) {
        omit(at || "*", "size");
        break;
      }
      if (!FIELD_NAME.test(key)) omit(under(at, "*"), "never");
      else {
        const member = copy(value, under(at, key), under(field, key), depth + 1);
        if (member !== undefined) fields[key] = member;
      }
    }
    return fields;
  }

  return { context: copyFields(payload, "", "", 0), omitted };
}

/** A reason that names the file which it protects is no use without that name. */
const PATH_FIELDS = new Set(["file_path", "notebook_path", "path", "filePath"]);
/** A hook sees all of its input, so this is only what keeps the stack whole. */
const MAX_QUOTED_DEPTH = 200;

/** The strings in a value that are text, which a hook may quote. */
export function textsIn(value: unknown): string[] {
  const texts: string[] = [];
  const visit = (member: unknown, field: string, depth: number) => {
    if (typeof member === "string" && !NAMES.has(field) && !PATH_FIELDS.has(field)) texts.push(member);
    if (typeof member !== "object" || member === null || depth >= MAX_QUOTED_DEPTH) return;
    for (const [key, inner] of Object.entries(member)) {
      // Only at the top does a field's name make it a name: a tool's input may have a `source` too.
      visit(inner, depth === 0 || PATH_FIELDS.has(key) ? key : "", depth + 1);
    }
  };
  visit(value, "", 0);
  return texts;
}
