// Ways in which a healthy hook misses what its author meant it to catch. Only the counts can show them.
import type { Gap, MappedEvent } from "@/lib/event-map";
import { channelName } from "@/lib/event-text";
import { listOf } from "@/lib/text";
import { code } from "@/server/wording";

type Counted = Omit<MappedEvent, "gaps">;

const MAX_NAMED = 3;

const channelsOf = (event: Counted | undefined) => event?.seen.flatMap(({ channel }) => channel ?? []) ?? [];

const runningOn = (event: Counted | undefined) =>
  event?.listeners.flatMap(({ id, idle }) => (idle === null && id) || []) ?? [];

function named(names: string[]): string {
  const rest = names.length - MAX_NAMED;
  return listOf(rest > 1 ? [...names.slice(0, MAX_NAMED), `${rest} others`] : names);
}

export function gapsOf(event: Counted, all: Counted[]): Gap[] {
  const other = (name: string) => all.find((it) => it.name === name);
  const channels = channelsOf(other("message:received")).filter((it) => !channelsOf(event).includes(it));
  const where = named(channels.map(channelName));
  const isHeard = runningOn(event).length > 0;

  if (event.name === "message:sent" && channels.length > 0) {
    const severity = isHeard ? "warning" : "info";
    const text = `Never seen on ${where}, where messages arrive. Any replies sent there reach no hook.`;
    return [{ channels, severity, text }];
  }
  if (event.name === "command:new" && channels.length > 0 && (isHeard || event.seen.length > 0)) {
    const viaApi = channelsOf(event).includes("gateway") ? " Requests through the API name no channel." : "";
    const text = `Never seen from ${where}. Either nobody started a new session there, or the client does so without this event.${viaApi}`;
    return [{ channels, severity: "info", text }];
  }
  if (event.name === "session:auto-reset" && event.seen.length > 0) {
    const onCommands = new Set(["command:new", "command:reset"].map(other).flatMap(runningOn));
    // It logs commands, and an automatic reset is none.
    onCommands.delete("command-logger");
    const missing = [...onCommands].filter((id) => !runningOn(event).includes(id));
    const verb = missing.length === 1 ? "runs" : "run";
    const text = `Sessions are being reset automatically. ${named(missing.map(code))} ${verb} only when someone asks for a reset.`;
    return missing.length > 0 ? [{ channels: [], severity: "warning", text }] : [];
  }
  return [];
}
