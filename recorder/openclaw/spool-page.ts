import { createHash } from "node:crypto";
import fs from "node:fs";
import type { SpoolPage } from "./format";
import { LIMITS } from "./spool";

/** More than the longest line. */
const PAGE_BYTES = 1_000_000;
const HEAD_BYTES = 256;
const NEWLINE = 0x0a;
const CURSOR = /^([0-9a-f]{16}):(\d{1,15})$/;
/** For a spool that has no line yet. */
const START = "start";

export class BadCursor extends Error {}

function read(file: string, from: number, length: number): Buffer {
  const descriptor = fs.openSync(file, "r");
  try {
    const buffer = Buffer.allocUnsafe(length);
    return buffer.subarray(0, fs.readSync(descriptor, buffer, 0, length, from));
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Oldest first. A file is known by how its first line begins: rotation changes its name, and inodes are reused. */
function filesOf(spool: string) {
  const names = Array.from({ length: LIMITS.copies }, (_, index) => `${spool}.${LIMITS.copies - index}`);
  return [...names, spool].flatMap((name) => {
    const size = fs.statSync(name, { throwIfNoEntry: false })?.size;
    if (!size) return [];
    const head = read(name, 0, HEAD_BYTES);
    const firstLine = head.includes(NEWLINE) ? head.subarray(0, head.indexOf(NEWLINE)) : head;
    return { name, size, id: createHash("sha256").update(firstLine).digest("hex").slice(0, 16) };
  });
}

/** Synchronous, so that no write or rotation of the recorder's comes between its steps. */
export function readPage(spool: string, cursor: unknown = START, pageBytes = PAGE_BYTES): SpoolPage {
  const [, id, given] = (typeof cursor === "string" && CURSOR.exec(cursor)) || [];
  if (!id && cursor !== START) throw new BadCursor("`cursor` must be one that an earlier page gave.");

  const files = filesOf(spool);
  const found = files.findIndex((file) => file.id === id && Number(given) <= file.size);
  const missed = id !== undefined && found === -1;
  const [file, ...newer] = files.slice(Math.max(found, 0));
  if (!file) return { lines: [], cursor: START, more: false, missed };

  const from = found === -1 ? 0 : Number(given);
  const bytes = read(file.name, from, Math.min(pageBytes, file.size - from));
  const whole = bytes.lastIndexOf(NEWLINE) + 1;
  const lines = bytes.toString("utf8", 0, whole).split("\n").filter(Boolean);
  const isLast = from + bytes.length >= file.size;
  // A full page with no line's end was not written by the recorder, and is passed over.
  const next =
    isLast && newer[0] ? `${newer[0].id}:0` : `${file.id}:${from + (whole || isLast ? whole : bytes.length)}`;
  return { lines, cursor: next, more: !isLast || newer.length > 0, missed };
}
