import type { Turn } from "@/lib/bundled";
import { parseJson } from "@/server/json";

const HEADING = /^# Session: (\d{4}-\d\d-\d\d) (\d\d:\d\d:\d\d)(?: (\S+))?/;
const FIELD = /^[-*] \*\*(Session Key|Session ID|Source|Reason)\*\*: (.*)/;
const CONVERSATION = "## Conversation Summary";
const MESSAGE = /^(user|assistant):\s(.*)/s;

export interface Stamp {
  date: string;
  clock: string;
  zone: string | undefined;
}

export interface MemoryText {
  stamp: Stamp;
  sessionKey: string;
  sessionId: string | null;
  source: string | null;
  reason: string | null;
  turns: Turn[];
}

/** Null unless the text starts as session-memory starts its files. */
export function parseMemory(text: string): MemoryText | null {
  const [heading = "", ...lines] = text.trimStart().split(/\r\n?|\n/);
  const [, date, clock, zone] = HEADING.exec(heading) ?? [];
  if (!date || !clock) return null;

  const fields = new Map<string, string>();
  let start = 0;
  for (const line of lines) {
    const [, name, value = ""] = FIELD.exec(line) ?? [];
    if (name) fields.set(name, value.trim());
    else if (line.trim()) break;
    start++;
  }
  const sessionKey = fields.get("Session Key");
  if (!sessionKey) return null;
  if (lines[start]?.trim() === CONVERSATION) start++;

  const sessionId = fields.get("Session ID");
  return {
    stamp: { date, clock, zone },
    sessionKey,
    sessionId: sessionId && sessionId !== "unknown" ? sessionId : null,
    source: fields.get("Source") ?? null,
    reason: fields.get("Reason") ?? null,
    turns: turnsOf(lines.slice(start)),
  };
}

/** A message is a JSON string on one line. Older releases wrote it bare, running on to the next message. */
function turnsOf(lines: string[]): Turn[] {
  const turns: Turn[] = [];
  let open: Turn | null = null;
  for (const line of lines) {
    const [, speaker, rest = line] = MESSAGE.exec(line) ?? [];
    const role = speaker === "user" || speaker === "assistant" ? speaker : null;
    const quoted = role && rest.startsWith('"') ? parseJson(rest) : undefined;
    if (typeof quoted === "string") {
      turns.push({ role, text: quoted });
      open = null;
    } else if (open && !role) {
      open.text += `\n${line}`;
    } else {
      open = { role, text: rest };
      turns.push(open);
    }
  }
  return turns.map(({ role, text }) => ({ role, text: text.trim() })).filter(({ text }) => text);
}

const offsetFormats = new Map<string, Intl.DateTimeFormat>();

function offsetAt(time: number, timeZone: string): number {
  const format =
    offsetFormats.get(timeZone) ?? new Intl.DateTimeFormat("en", { timeZone, timeZoneName: "longOffset" });
  offsetFormats.set(timeZone, format);
  const [, sign = "+", hours = 0, minutes = 0] = /GMT([+-])(\d\d):(\d\d)/.exec(format.format(time)) ?? [];
  return (sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * 60_000;
}

/** Null for a date or zone that does not exist. The hour that repeats when clocks go back may be read as either. */
export function timeOf({ date, clock, zone = "UTC" }: Stamp): number | null {
  const asUtc = Date.parse(`${date}T${clock}Z`);
  try {
    return asUtc - offsetAt(asUtc - offsetAt(asUtc, zone), zone);
  } catch {
    return null;
  }
}
