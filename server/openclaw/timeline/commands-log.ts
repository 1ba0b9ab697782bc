import * as z from "zod";
import { parseJson } from "@/server/json";
import type { Log } from "@/server/timeline/log/batch";
import type { Sighting } from "@/server/timeline/sighting";
import { channelOf } from "./channel";
import { expectedRuns, sessionOf, storable, type Install } from "./sightings";
import { splitAtRestart } from "./stump";

const SOURCE = "commands.log";
const LINE_START = '{"timestamp"';

const commandLine = z.object({
  timestamp: z.iso.datetime({ offset: true }),
  action: z.string().min(1),
  sessionKey: z.string().nullish(),
  senderId: z.union([z.string(), z.number()]).nullish(),
  source: z.string().nullish(),
});

/** The file that the bundled command-logger hook appends to. */
export function commandsLog(install: Install, path: string): Log {
  const read = (text: string) => {
    const line = commandLine.safeParse(parseJson(text));
    return [line.success ? toSighting(install, line.data) : ("unreadable" as const)];
  };
  return { path, source: SOURCE, anyOrder: true, parse: (line) => splitAtRestart(line, LINE_START, read) };
}

function toSighting(install: Install, line: z.infer<typeof commandLine>): Sighting {
  const time = Date.parse(line.timestamp);
  const event = `command:${storable(install, line.action)}`;
  const context: Record<string, string> = {};
  for (const [name, value] of Object.entries({ senderId: line.senderId, commandSource: line.source })) {
    // command-logger writes "unknown" for what the event lacks.
    if (value && value !== "unknown") context[name] = storable(install, String(value));
  }
  return {
    source: SOURCE,
    time,
    moment: "start",
    kind: "event",
    event,
    ...sessionOf(install, line.sessionKey),
    channel: channelOf(context),
    runs: [...expectedRuns(install, event, time), { hook: "command-logger", outcome: "ok" }],
    context,
  };
}
