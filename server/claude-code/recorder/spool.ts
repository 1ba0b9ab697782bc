import { readdirSync, readFileSync, rmSync } from "node:fs";
import path from "node:path";
import { errnoOf } from "@/server/errors";
import { listFolder, readText, stat } from "@/server/files";

// The format is written by the scripts in recorder/claude-code, and described in docs/claude-code/recorder.md.

const RECORD = /^(event|trace)-\d+$/;
const SIDECARS = [".out", ".err", ".end"];
const SIDECAR = /^(trace-\d+)\.(out|err|end)$/;
const DROPPED = ".dropped";

const MAX_RECORD_BYTES = 16 * 2 ** 20;

/** A writer that has not finished by then never will. */
const WRITING_MS = 60_000;
/** The output of a process that a hook left behind is not waited for. */
const COPYING_MS = 1000;

export interface Waiting {
  file: string;
  /** Never the same for two records, though their files' names may be. */
  id: string;
  time: number;
  bytes: number;
}

export interface Trace {
  pid: number;
  command: string;
  /** Null until the command has returned. */
  end: { exitCode: number; durationMs: number; stdout: string; stderr: string } | null;
}

export interface SpoolRecord extends Waiting {
  project: string;
  payload: string;
  trace?: Trace;
}

/** Oldest first. */
export function waitingIn(spool: string): Waiting[] {
  if (!stat(spool)) return [];
  const found = readdirSync(spool).flatMap((name) => {
    const file = path.join(spool, name);
    const stats = RECORD.test(name) ? stat(file) : undefined;
    return stats?.isFile() ? { file, name, stats } : [];
  });
  // File times tick only every few milliseconds, and process ids rise.
  const pidOf = (name: string) => Number(name.split("-")[1]);
  return found
    .sort((a, b) => a.stats.mtimeMs - b.stats.mtimeMs || pidOf(a.name) - pidOf(b.name))
    .map(({ file, name, stats }) => ({
      file,
      id: `${name}@${stats.mtimeMs}`,
      time: Math.floor(stats.mtimeMs),
      bytes: stats.size,
    }));
}

function endOf({ file, time }: Waiting): Trace["end"] {
  const notes = readText(`${file}.end`) ?? "";
  const [, code, start = "", end = ""] = /^exit (\d+) (\S*) (\S*)\n/m.exec(notes) ?? [];
  const noted = stat(`${file}.end`)?.mtimeMs ?? time;
  const copied = /^out$/m.test(notes) && /^err$/m.test(notes);
  if (code === undefined || (!copied && Date.now() - noted < COPYING_MS)) return null;
  // Where `date` knows no nanoseconds, as on older macOS, the files' own times are that exact.
  const exact = [start, end].every((stamp) => /^\d{19}$/.test(stamp));
  const durationMs = exact ? Number(BigInt(end) - BigInt(start)) / 1e6 : noted - time;
  return {
    exitCode: Number(code),
    durationMs: Math.max(0, Math.round(durationMs * 10) / 10),
    stdout: readText(`${file}.out`) ?? "",
    stderr: readText(`${file}.err`) ?? "",
  };
}

/** `later`: it is still being written, or another reader has just taken it. */
export function readRecord(waiting: Waiting): SpoolRecord | "later" | "unreadable" {
  const { file, time, bytes } = waiting;
  const isTrace = path.basename(file).startsWith("trace");
  // Read first: another reader deletes the record before its end, and a run with no end counts as timed out.
  const end = isTrace ? endOf(waiting) : null;
  let content: Buffer;
  try {
    if (bytes > 2 * MAX_RECORD_BYTES + 1) return "unreadable";
    content = readFileSync(file);
  } catch (error) {
    return errnoOf(error) === "ENOENT" ? "later" : "unreadable";
  }
  // Its time is part of its id, so it must be the time of the whole file.
  if (content.length !== bytes) return "later";

  const fields = content.toString().split("\0");
  const [pid = "", command = ""] = isTrace ? fields.splice(0, 2) : [];
  const [project = "", payload = "", rest] = fields;
  const isCut = isTrace && bytes >= MAX_RECORD_BYTES;
  if (rest === undefined && !isCut) return Date.now() - time < WRITING_MS ? "later" : "unreadable";
  const record = { ...waiting, project, payload };
  return isTrace ? { ...record, trace: { pid: Number(pid), command, end } } : record;
}

export function removeRecord({ file }: Waiting): void {
  for (const ending of ["", ...SIDECARS]) rmSync(file + ending, { force: true });
}

/** Output whose record is gone, and the pipes of a tracer that was killed as it started. */
export function removeLeftovers(spool: string): void {
  for (const { name } of listFolder(spool)) {
    const [, record] = SIDECAR.exec(name.replace(/^\./, "")) ?? [];
    if (record === undefined || stat(path.join(spool, record))) continue;
    const file = path.join(spool, name);
    if (Date.now() - (stat(file)?.mtimeMs ?? 0) > WRITING_MS) rmSync(file, { force: true });
  }
}

/** How many records a full spool has lost since it was last read. Writers in parallel may miss each other's. */
export function droppedFrom(spool: string): (Waiting & { count: number }) | null {
  const file = path.join(spool, DROPPED);
  const [stats, count] = [stat(file), Number(readText(file))];
  if (!stats || !Number.isSafeInteger(count) || count <= 0) return null;
  return { file, id: `dropped@${stats.mtimeMs}`, time: Math.floor(stats.mtimeMs), bytes: stats.size, count };
}

export function spoolBytes(spool: string): number {
  return listFolder(spool).reduce((sum, { name }) => sum + (stat(path.join(spool, name))?.size ?? 0), 0);
}
