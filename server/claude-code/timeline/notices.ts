import type { Sighting } from "@/server/timeline/sighting";
import { counted } from "@/server/wording";
import type { Waiting } from "../recorder/spool";
import { SOURCE } from "./row";

export const WHY_DROPPED = "The spool was full, as nothing had read it for long, so the oldest made room.";

function notice({ id, time }: Pick<Waiting, "id" | "time">, event: string, detail: string): Sighting {
  const serial = { life: id, number: 0, version: 1 };
  return { source: SOURCE, time, moment: "start", kind: "notice", event, failed: true, detail, serial };
}

export function droppedNotice(dropped: Waiting & { count: number }): Sighting {
  return notice(
    dropped,
    "events dropped",
    `The recorder dropped ${counted(dropped.count, "event")}. ${WHY_DROPPED}`,
  );
}

/** Their content is left out: what cannot be parsed may hold anything. */
export function unreadableNotice(first: Waiting, count: number): Sighting {
  const why = "Each must be one whole hook input in UTF-8 JSON. A full disk can cut one short.";
  return notice(first, "records skipped", `The spool held ${counted(count, "unreadable record")}. ${why}`);
}

export function unreadableTranscriptNotice(file: string, reason: string): Sighting {
  const detail = `${file} cannot be read: ${reason}. Its hooks' results are missing until it can be.`;
  return notice({ id: file, time: Date.now() }, "transcript unreadable", detail);
}
