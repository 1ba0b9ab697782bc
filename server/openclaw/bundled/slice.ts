import { closeSync, constants, fstatSync, openSync, readSync } from "node:fs";
import { errnoOf, Failure, messageOf } from "@/server/errors";
import { code } from "@/server/wording";

/** Without O_NONBLOCK, opening a named pipe waits for a writer. */
const FLAGS = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;

const NOT_REGULAR = "it is not a regular file";
const CAUSES = new Map([
  ["EACCES", "this user has no permission to read it"],
  ["ELOOP", NOT_REGULAR],
  ["ENOTDIR", "a file stands where a folder should be"],
]);

export function cannotRead(file: string, error: unknown): Failure {
  const cause = CAUSES.get(errnoOf(error) ?? "") ?? messageOf(error);
  return new Failure("io", `${code(file)} cannot be read: ${cause}.`, { cause: error });
}

/** One end of a regular file, and the size of the whole. Null if it is missing. A link is refused. */
export function readSlice(
  file: string,
  end: "head" | "tail",
  maxBytes: number,
): { bytes: Buffer; size: number } | null {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(file, FLAGS);
    const stats = fstatSync(descriptor);
    if (!stats.isFile()) throw new Error(NOT_REGULAR);
    const bytes = Buffer.alloc(Math.min(stats.size, maxBytes));
    const length = readSync(descriptor, bytes, { position: end === "head" ? 0 : stats.size - bytes.length });
    return { bytes: bytes.subarray(0, length), size: stats.size };
  } catch (error) {
    if (errnoOf(error) === "ENOENT") return null;
    throw cannotRead(file, error);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
