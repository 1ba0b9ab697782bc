import type { EventRecord, Json } from "./format";
import { isObject } from "./internals";
import { SECRET_NAME } from "./secret-rule";

/** Holds strings whole and unmasked, so it must go through `toRecord` before it is written. */
export interface Snapshot extends Pick<EventRecord, "context" | "omitted"> {
  /** Message text that is not to be recorded, which a handler may quote in a reply or an error. */
  withheld: string[];
}

const NEVER = /^(cfg|config|deps|env|headers|auth|cookies?|pluginConfig)$/i;

/** Fields that name or classify something. A string anywhere else is text, also one of a later release. */
const NAMES = new Set(
  `accountId agentId channelId conversationId firstKeptEntryId groupId guildId messageId nextSessionId
  nextSessionKey senderId sessionId sessionKey threadId from to provider surface commandSource reason
  workspaceDir storePath sessionFile mediaPath mediaPaths mediaType mediaTypes`.split(/\s+/),
);
const SESSION_FIELDS = `key channel lastChannel chatType model modelProvider modelOverride providerOverride
  thinkingLevel verboseLevel reasoningLevel sendPolicy spawnedBy status`.split(/\s+/);
/** By the field that holds them, as `name` or `path` could be anything elsewhere. */
const NAMES_WITHIN = new Map([
  ["", ["error"]],
  ["bootstrapFiles", ["name", "path"]],
  ["media", ["path", "contentType", "kind"]],
  ["patch", SESSION_FIELDS],
  ["sessionEntry", SESSION_FIELDS],
  ["previousSessionEntry", SESSION_FIELDS],
]);
const MESSAGE_FIELDS = new Set(["bodyForAgent", "body", "content", "transcript"]);
/** Large, and of no use in reading or replaying an event. */
const BULKY = new Set(["skillsSnapshot", "systemPromptReport"]);

const MAX_VALUES = 400;
const MAX_MEMBERS = 100;
const MAX_DEPTH = 5;
export const FIELD_NAME = /^[\w$-]{1,64}$/;

const LEFT_OUT = Symbol("left out");
type Copy = Json | typeof LEFT_OUT;

/** Copies what may be recorded of a context. It calls no getter, and its work is bounded. */
export function snapshot(context: unknown, recordText: boolean): Snapshot {
  const omitted: Snapshot["omitted"] = {};
  const withheld: string[] = [];
  let room = MAX_VALUES;

  function omit(at: string, why: "never" | "text" | "size", length?: number): typeof LEFT_OUT {
    omitted[at] = length === undefined ? { why } : { why, length };
    return LEFT_OUT;
  }

  function copy(value: unknown, at: string, key: string, parent: string, depth: number): Copy {
    if (value === undefined) return LEFT_OUT;
    room--;
    if (value === null || typeof value === "boolean") return value;
    // `tokenCount` and `totalTokens` are counts, and not credentials.
    if (typeof value === "number" && (/tokens|tokenCount/i.test(key) || !SECRET_NAME.test(key))) return value;
    if (typeof value === "string" && (NAMES.has(key) || NAMES_WITHIN.get(parent)?.includes(key)))
      return value;
    if (NEVER.test(key) || SECRET_NAME.test(key)) return omit(at, "never");
    // The opt-in is for messages, and does not reach the workspace's files.
    if (typeof value === "string" && parent === "bootstrapFiles") return omit(at, "never", value.length);
    if (typeof value === "string") {
      if (recordText) return value;
      if (MESSAGE_FIELDS.has(key)) withheld.push(value);
      return omit(at, "text", value.length);
    }
    if (!isObject(value)) return omit(at, "never");
    if (value instanceof Date) return value.toJSON();
    if (depth >= MAX_DEPTH || BULKY.has(key)) return omit(at, "size");
    if (Array.isArray(value)) return copyList(value, at, key, parent, depth);
    const prototype: unknown = Object.getPrototypeOf(value);
    const isPlain = prototype === Object.prototype || prototype === null;
    return isPlain ? copyFields(value, at, key, depth) : omit(at, "never");
  }

  function copyList(list: unknown[], at: string, key: string, parent: string, depth: number): Json[] {
    const members: Json[] = [];
    for (let index = 0; index < list.length && index < MAX_MEMBERS && room > 0; index++) {
      const member = copy(list[index], `${at}.${index}`, key, parent, depth + 1);
      members.push(member === LEFT_OUT ? null : member);
    }
    if (members.length < list.length) omit(at, "size", list.length);
    return members;
  }

  function copyFields(owner: object, at: string, name: string, depth: number): Record<string, Json> {
    const fields: Record<string, Json> = {};
    for (const key of Object.keys(owner)) {
      // OpenClaw lends a plugin's own settings to the context while that plugin's handler runs.
      if (key === "pluginConfig" || key === "__proto__") continue;
      // The top level goes on, so that one large field does not cost an event its ids.
      if (room <= (depth === 0 ? -MAX_MEMBERS : 0)) {
        omit(at, "size");
        break;
      }
      if (!FIELD_NAME.test(key)) {
        omit(at ? `${at}.*` : "*", "never");
        continue;
      }
      const value: unknown = Object.getOwnPropertyDescriptor(owner, key)?.value;
      const member = copy(value, at ? `${at}.${key}` : key, key, name, depth + 1);
      if (member !== LEFT_OUT) fields[key] = member;
    }
    return fields;
  }

  return { context: isObject(context) ? copyFields(context, "", "", 0) : {}, omitted, withheld };
}
