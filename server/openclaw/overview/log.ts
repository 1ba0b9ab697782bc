import { stripVTControlCharacters } from "node:util";
import * as z from "zod";
import { MAX_LOG_LINES, type Listing, type LogLine } from "@/lib/gateway";
import { maskShapes } from "@/server/changes/redact";
import { messageOf } from "@/server/errors";
import { realPath } from "@/server/files";
import { parseJson } from "@/server/json";
import type { Mask } from "@/server/mask";
import { readSlice } from "../bundled/slice";
import { logTailReply } from "../gateway/replies";
import { logFilesOf } from "../history";
import { ask, text, type Sources } from "./sources";

const FILE_REACH_BYTES = 1_000_000;
/** Less than a file's, since it crosses the network for each look. */
const RPC_REACH = { limit: 1000, maxBytes: 250_000 };
const MAX_TEXT = 2000;

/** Spares most lines the parser. */
const MAY_MATTER = /hook|reload|\\"gateway(\/shutdown)?\\"/i;
const HOOK_SUBSYSTEM = /(^|[/:-])hooks?($|[/:-])|^gateway\/reload$/;
const HOOK_WORD = /\bhooks?\b/i;
const LIFE_CYCLE = /^(gateway ready|starting\.\.\.|restart mode|received SIG|shutdown (started|completed))/;

const LEVELS = new Map<string | undefined, LogLine["level"]>([
  ["WARN", "warning"],
  ["ERROR", "error"],
  ["FATAL", "error"],
]);

// The logger's arguments are numbered: its name, perhaps an object of details, and the message.
const record = z.object({
  0: text,
  1: text,
  2: text,
  _meta: z.object({ name: text, logLevelName: text, date: z.iso.datetime().transform(Date.parse) }),
});
const loggerName = z.object({ subsystem: z.string() });

function parseLine(line: string): LogLine | null {
  const parsed = MAY_MATTER.test(line) ? record.safeParse(parseJson(line)).data : undefined;
  if (!parsed) return null;
  const { name = "", logLevelName, date } = parsed._meta;
  const subsystem = loggerName.safeParse(parseJson(name)).data?.subsystem ?? "";
  const message = stripVTControlCharacters(parsed[2] ?? parsed[1] ?? (subsystem ? "" : (parsed[0] ?? "")));
  return { time: date, level: LEVELS.get(logLevelName) ?? "info", subsystem, text: message };
}

function bearsOnHooks({ subsystem, level, text }: LogLine): boolean {
  // These tell of clients' calls, the console's own `hooks.status` among them.
  if (!text || subsystem === "gateway/ws") return false;
  const isGateways = subsystem === "gateway" || subsystem === "gateway/shutdown";
  return (
    HOOK_SUBSYSTEM.test(subsystem) ||
    HOOK_WORD.test(text) ||
    (isGateways && (level === "error" || LIFE_CYCLE.test(text)))
  );
}

/** The lines about hooks, reloads, starts and stops, newest first. */
export function hookLines(lines: string[], mask: Mask): LogLine[] {
  const kept: LogLine[] = [];
  for (const raw of lines.toReversed()) {
    const line = parseLine(raw);
    // Masked before it is cut, or half a secret could stay.
    if (line && bearsOnHooks(line))
      kept.push({ ...line, text: maskShapes(mask(line.text)).slice(0, MAX_TEXT) });
    if (kept.length === MAX_LOG_LINES) break;
  }
  return kept;
}

/** Reaches into the older file when the newest has just been begun. */
function lastLines(files: string[]): string[] {
  const parts: string[] = [];
  let left = FILE_REACH_BYTES;
  for (const file of files.toReversed()) {
    const bytes = readSlice(realPath(file) ?? file, "tail", left)?.bytes ?? Buffer.of();
    parts.unshift(new TextDecoder().decode(bytes));
    if ((left -= bytes.length) === 0) break;
  }
  return parts.join("\n").split("\n");
}

export function logFilesIn({ survey }: Sources): string[] {
  return survey ? logFilesOf(survey.install, survey.heardGateway) : [];
}

/** From its files where there are any, since those can be read while the gateway is down. */
export async function readLog(sources: Sources): Promise<Listing<LogLine>> {
  const files = logFilesIn(sources);
  if (files.length > 0) {
    try {
      return { rows: hookLines(lastLines(files), sources.mask), gap: null };
    } catch (error) {
      return { rows: [], gap: messageOf(error) };
    }
  }
  const answer = await ask(sources, "logs.tail", RPC_REACH, logTailReply);
  if (answer.ok) return { rows: hookLines(answer.value.lines, sources.mask), gap: null };
  return {
    rows: [],
    gap: `${answer.reason}${sources.survey ? " No log file of this install was found." : ""}`,
  };
}
