// Reads what OpenClaw and plugins pass to each other.
import { type Snapshot, snapshot } from "../context";
import { isObject } from "../internals";

/** They name or count something, wherever they stand at the top of an event or its context. */
const NAMES =
  `toolName toolCallId runId agentId sessionId channel channelId accountId conversationId messageId senderId
  trigger provider model durationMs success`.split(/\s+/);
/** Recorded on opt-in. A number or an address in a tool's input is as private as the rest of it. */
const TEXTS = ["params", "result", "error", "prompt", "cleanedBody", "content", "payload", "message"];

const MAX_VALUES = 400;
const MAX_TEXT = 40_000;
/** The most that one text uses up of that, so that a long input leaves room for the result. */
const MAX_SHARE = 10_000;

/** Calls no getter. */
export function own(owner: unknown, key: string): unknown {
  return isObject(owner) && Object.hasOwn(owner, key)
    ? Object.getOwnPropertyDescriptor(owner, key)?.value
    : undefined;
}

export function contextOf(event: unknown, context: unknown, recordText: boolean): Snapshot {
  const names: Snapshot["context"] = {};
  for (const key of NAMES) {
    const value = own(event, key) ?? own(context, key);
    if (typeof value === "string" || typeof value === "number" || typeof value === "boolean")
      names[key] = value;
  }
  const texts: Record<string, unknown> = {};
  const omitted: Snapshot["omitted"] = {};
  for (const key of TEXTS) {
    const value = own(event, key);
    if (value === undefined) continue;
    texts[key] = value;
    omitted[key] = typeof value === "string" ? { why: "text", length: value.length } : { why: "text" };
  }
  if (!recordText) return { context: names, omitted, withheld: [] };
  const copy = snapshot(texts, true);
  return { ...copy, context: { ...names, ...copy.context } };
}

/** What a reason or an error may quote of an event. The work is bounded, so a history's newest end comes first. */
export function textsIn(event: unknown): string[] {
  const texts: string[] = [];
  const fieldsOf = (owner: object) => Object.keys(owner).slice(-MAX_VALUES);
  const others = isObject(event) ? fieldsOf(event).filter((key) => !NAMES.includes(key)) : [];
  let [values, room] = [MAX_VALUES, MAX_TEXT];

  function walk(value: unknown) {
    if (values-- <= 0 || room <= 0) return;
    if (typeof value === "string") {
      texts.push(value.slice(0, MAX_TEXT));
      room -= Math.min(value.length, MAX_SHARE);
    } else if (typeof value === "number" || typeof value === "bigint") texts.push(String(value));
    else if (Array.isArray(value)) value.slice(-MAX_VALUES).reverse().forEach(walk);
    else if (isObject(value) && !ArrayBuffer.isView(value)) {
      for (const key of fieldsOf(value)) walk(own(value, key));
    }
  }
  for (const key of new Set([...TEXTS, ...others])) walk(own(event, key));
  return texts;
}
