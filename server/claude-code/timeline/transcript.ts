import { closeSync, openSync, readSync } from "node:fs";
import * as z from "zod";
import { parseJson } from "@/server/json";
import { textsIn } from "./payload";
import type { Row } from "./row";
import { findingsIn, TELLS_OF_HOOKS, type Finding } from "./transcript-lines";

const MIB = 2 ** 20;
/** The smaller is tried first. A line longer than the larger is passed over. */
const WINDOWS = [MIB, 48 * MIB];

function readBytes(file: string, from: number, to: number): Buffer {
  const fd = openSync(file, "r");
  try {
    const buffer = Buffer.allocUnsafe(to - from);
    return buffer.subarray(0, readSync(fd, buffer, 0, buffer.length, from));
  } finally {
    closeSync(fd);
  }
}

export interface Stretch {
  /** Each with the offset of its line. */
  findings: (Finding & { offset: number })[];
  end: number;
}

/** The next whole lines. A transcript is Claude Code's own record, so what is not understood is passed over. */
export function readStretch(file: string, from: number, size: number): Stretch {
  let end = from;
  for (const window of WINDOWS) {
    const bytes = readBytes(file, from, Math.min(size, from + window));
    const findings: Stretch["findings"] = [];
    let start = 0;
    for (let next; (next = bytes.indexOf("\n", start) + 1); start = next) {
      const line = bytes.toString("utf8", start, next);
      if (!TELLS_OF_HOOKS.test(line)) continue;
      for (const finding of findingsIn(parseJson(line.trim())))
        findings.push({ ...finding, offset: from + start });
    }
    if (start > 0 || bytes.length < window) return { findings, end: from + start };
    end = from + window;
  }
  return { findings: [], end };
}

const block = z.object({
  type: z.string(),
  id: z.string().optional(),
  tool_use_id: z.string().optional(),
  text: z.string().optional(),
  input: z.unknown().optional(),
  content: z.unknown().optional(),
});

const messageLine = z.object({
  type: z.enum(["user", "assistant"]),
  hookFeedback: z.unknown().optional(),
  promptStopEndsTurn: z.unknown().optional(),
  toolUseResult: z.unknown().optional(),
  permissionDecision: z
    .object({ source: z.unknown().optional(), decision: z.unknown().optional() })
    .optional(),
  message: z.object({
    content: z
      .union([z.string().transform((text) => [{ type: "text", text }]), z.array(block)])
      .pipe(z.array(block)),
  }),
});

type Message = z.infer<typeof messageLine>;

/** Newest first, without what hooks said themselves, or a reason would count as a quote of its last use. */
function* messagesBefore(file: string, from: number, to: number, needle: string): Generator<Message> {
  const bytes = readBytes(file, from, to);
  for (let end = bytes.length; end > 0;) {
    const at = bytes.lastIndexOf(needle, end - 1);
    if (at === -1) return;
    const start = bytes.lastIndexOf("\n", at) + 1;
    const line = bytes.toString("utf8", start, bytes.indexOf("\n", at));
    const message = messageLine.safeParse(parseJson(line)).data;
    const { source, decision } = message?.permissionDecision ?? {};
    const isRefusal = source === "hook" && decision === "reject";
    if (message && !message.hookFeedback && !message.promptStopEndsTurn && !isRefusal) yield message;
    end = start;
  }
}

const contentOf = ({ message, toolUseResult }: Message) => [
  toolUseResult,
  message.content.map(({ text, input, content }) => [text, input, content]),
];

const callId = z.object({ tool_use_id: z.string().optional() });
const callIds = callId.extend({ tool_calls: z.array(callId).optional() });

/** These are handed nothing that the user or the model wrote, and may come before any message. */
const TEXTLESS = ["SessionStart", "Setup", "InstructionsLoaded", "ConfigChange", "CwdChanged"];

/**
 * The text that a hook was handed, found again in the lines before its result, since the event's own copy
 * is deleted as it is read. That is a tool's call and result, or else all since the last call or prompt.
 */
export function inputBefore(file: string, offset: number, { event, context }: Row): string[] | null {
  const { tool_use_id: ownCall, tool_calls: batch } = callIds.safeParse(context).data ?? {};
  const firstCall = ownCall ?? batch?.[0]?.tool_use_id;
  if (TEXTLESS.includes(event)) return [];
  const isFirst = ({ type, message }: Message) =>
    message.content.some((part) => {
      if (firstCall) return part.id === firstCall;
      if (event.endsWith("Stop")) return type === "assistant";
      return part.type === "tool_use" || (type === "user" && part.type === "text");
    });
  for (const window of WINDOWS) {
    const seen = [];
    for (const message of messagesBefore(
      file,
      Math.max(0, offset - window),
      offset,
      ownCall ?? '"message"',
    )) {
      seen.push(contentOf(message));
      if (isFirst(message)) return textsIn(seen.flat(3));
    }
    if (offset <= window) break;
  }
  return null;
}
