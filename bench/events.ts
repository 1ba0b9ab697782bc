// The made-up history that the timeline's suites share. Event `n` is the same in every run.
import { appendFileSync, mkdirSync } from "node:fs";
import path from "node:path";
import { ran, recorded, spoolLines } from "@/e2e/support/spool";

export const DAY_MS = 24 * 60 * 60 * 1000;

const EVENTS = ["message:received", "message:preprocessed", "agent:bootstrap", "message:sent", "command:new"];
const CHANNELS = ["telegram", "slack", "discord", "webchat"];
const REPLIES = ["Saved to memory", "메모를 저장했습니다", "已保存到记忆"];
const TOPICS = ["invoice", "Invoices", "meeting"];

const LINES_PER_WRITE = 10_000;

/** One of about 8,000. Nearly every event among 4,000 in a row has another. */
export const sessionKey = (n: number) =>
  `agent:${n % 7 ? "main" : "work"}:${CHANNELS[n % 4]}:direct:${n % 997}`;

/** Eight hex digits that look random, and that no other event has. */
export const reference = (n: number) => (Math.imul(n, 0x9e3779b1) >>> 0).toString(16).padStart(8, "0");

/**
 * Two runs and a subject of its own each. One event in 11 has a reply, one in 101 an error, and one in 10,007
 * a rare error.
 */
export function event(n: number, time: number) {
  const error = n % 10_007 === 0 ? "磁盘已满: ENOSPC" : n % 101 === 0 ? `Request ${n} timed out` : undefined;
  return recorded({
    time,
    event: EVENTS[n % 5],
    sessionKey: sessionKey(n),
    context: {
      messageId: `m${n}`,
      channelId: CHANNELS[n % 4] ?? null,
      subject: `About ${TOPICS[n % 3]} ${reference(n)}`,
    },
    omitted: { content: { why: "text", length: n % 300 } },
    runs: [
      ran("audit", { durationMs: (n % 89) / 10, ...(n % 11 === 0 && { messages: [REPLIES[n % 3] ?? ""] }) }),
      ran(`hook-${n % 20}`, { startMs: 9, ...(error && { outcome: "error", error }) }),
    ],
  });
}

export type Line = (n: number, time: number) => string;

export const spoolLine: Line = (n, time) => spoolLines([event(n, time)]);

export const commandLine: Line = (n, time) =>
  `${JSON.stringify({ timestamp: new Date(time), action: "new", sessionKey: sessionKey(n), senderId: n % 997, source: CHANNELS[n % 4] })}\n`;

/** Appends `count` lines, whose times are spread evenly over the `spanMs` until now. */
export function writeLog(file: string, line: Line, count: number, spanMs = 30 * DAY_MS): void {
  const start = Date.now() - spanMs;
  mkdirSync(path.dirname(file), { recursive: true });
  for (let done = 0; done < count; done += LINES_PER_WRITE) {
    const numbers = Array.from(
      { length: Math.min(LINES_PER_WRITE, count - done) },
      (_, index) => done + index,
    );
    appendFileSync(file, numbers.map((n) => line(n, start + Math.floor((n * spanMs) / count))).join(""));
  }
}
