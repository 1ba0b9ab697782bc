import { Failure } from "@/server/errors";

/** A change to take back. A missing file is an empty text here. */
export interface Reversal {
  file: string;
  before: string;
  after: string;
  current: string;
  keep: (path: string[]) => boolean;
}

export function conflict(what: string): Failure {
  return new Failure(
    "conflict",
    `${what} since this change, so nothing was undone. Undo the later change first, or edit the file by hand.`,
  );
}
