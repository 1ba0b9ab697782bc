import type { CommandLogSummary } from "@/lib/bundled";
import { realPath } from "@/server/files";
import type { Install } from "../install";
import { commandsLog } from "../timeline/commands-log";
import { readSlice } from "./slice";

const TAIL_BYTES = 64 * 1024;

const textOf = (value: unknown) => (typeof value === "string" ? value : null);

export function commandLogSummary({ paths: { commandsLog: file }, mask }: Install): CommandLogSummary {
  const slice = readSlice(realPath(file) ?? file, "tail", TAIL_BYTES);
  if (!slice) return { file, bytes: null, last: null, endsBadly: false };

  const log = commandsLog({ mask, expectedHooks: () => [] }, file);
  const entries = new TextDecoder()
    .decode(slice.bytes)
    .split("\n")
    .filter((line) => line.trim())
    .flatMap((line) => log.parse(line));
  const last = entries.findLast((entry) => entry !== "unreadable");
  return {
    file,
    bytes: slice.size,
    last: last
      ? {
          time: new Date(last.time).toISOString(),
          event: last.event,
          sessionKey: last.sessionKey ?? null,
          session: last.session ?? null,
          source: textOf(last.context?.commandSource),
          sender: textOf(last.context?.senderId),
        }
      : null,
    endsBadly: entries.at(-1) === "unreadable",
  };
}
