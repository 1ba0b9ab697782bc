import path from "node:path";
import type { FilePreview } from "@/lib/bootstrap";
import { readText } from "@/server/files";
import { injectedLength } from "./cut";
import { MAX_FILE_BYTES, USER_FILE_LIMIT } from "./rules";

export type Outcome = Omit<FilePreview, "file">;

/** With less than this left, OpenClaw takes no more files, however short. */
const MIN_ROOM = 64;
/** The length of the notice for a missing file, less the file's path. */
const ABSENCE_NOTICE = 23;

export function leftOut(remark: string, characters: number | null = null): Outcome {
  return { fate: "left-out", characters, injected: 0, remark };
}

/** The characters that one prompt has for bootstrap files, given out in the order of asking. */
export class Budget {
  used = 0;
  private isClosed = false;

  constructor(private readonly limits: { perFile: number; total: number }) {}

  private get room() {
    return this.limits.total - this.used;
  }

  /** Once nothing more fits, a file is read only if its size is to be shown. */
  take(file: string, isShown = true): Outcome {
    this.isClosed ||= this.room < MIN_ROOM;
    const text = this.isClosed && !isShown ? undefined : readText(file, MAX_FILE_BYTES)?.trimEnd();
    if (this.isClosed) return leftOut("no room left in the budget", text?.length);
    if (!text) return leftOut(text === undefined ? "cannot be read" : "empty");

    const name = path.basename(file);
    const { perFile } = this.limits;
    const cap = name === "USER.md" ? Math.min(perFile, USER_FILE_LIMIT) : perFile;
    const limit = Math.min(cap, this.room);
    const sizes = { characters: text.length, injected: injectedLength(name, text, limit) };
    this.used += sizes.injected;
    if (text.length <= limit) return { fate: "whole", ...sizes, remark: null };
    const cause =
      limit < cap ? "what is left of the budget" : `the limit for ${cap < perFile ? name : "a file"}`;
    return { fate: "cut", ...sizes, remark: `over ${cause}` };
  }

  noteAbsence(file: string): Outcome {
    const injected = this.isClosed ? 0 : Math.min(ABSENCE_NOTICE + file.length, this.room);
    this.used += injected;
    return { fate: "absent", characters: null, injected, remark: "does not exist" };
  }
}
