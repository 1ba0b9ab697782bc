import { readFileSync } from "node:fs";
import { errnoOf } from "@/server/errors";
import { stat } from "@/server/files";
import type { Host } from "@/server/host";
import type { Flaw } from "../model";
import { MAX_FILE_BYTES, pastLimit } from "./limits";

/** With neither text nor flaw, there is no such file. */
export function readSource(
  { drafts }: Host,
  file: string,
  sizeFlaw = pastLimit("2 MiB"),
): { text: string | null; flaw?: Flaw } {
  const tooLarge = { text: null, flaw: sizeFlaw };
  const unreadable = (message: string) => ({
    text: null,
    flaw: { cause: "unreadable", message, jsonPath: [] } satisfies Flaw,
  });

  const draft = drafts?.get(file);
  if (draft !== undefined)
    return Buffer.byteLength(draft ?? "") > MAX_FILE_BYTES ? tooLarge : { text: draft };
  const stats = stat(file);
  if (stats && !stats.isFile()) return unreadable("It is not a regular file.");
  if (stats && stats.size > MAX_FILE_BYTES) return tooLarge;
  try {
    const bytes = readFileSync(file);
    // Claude Code reads this too. It is what `>` writes in Windows PowerShell.
    return { text: bytes.toString(bytes[0] === 0xff && bytes[1] === 0xfe ? "utf16le" : "utf8") };
  } catch (error) {
    const errno = errnoOf(error);
    if (errno === "ENOENT" || errno === "ENOTDIR") return { text: null };
    if (errno === "ELOOP") return unreadable("It is a symlink that leads round in a circle.");
    return unreadable(`The file cannot be read (${String(errno)}). Check its owner and permissions.`);
  }
}
