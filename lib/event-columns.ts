import type { MappedEvent } from "./event-map";
import { channelName } from "./event-text";

const MAX_CHANNELS = 4;

/** A column of the event map. The one with no `channel` takes all that has no column of its own. */
export interface Column {
  label: string;
  channel: string | null;
}

export const TOTAL: Column = { channel: null, label: "Seen" };

type Counted = Pick<MappedEvent, "seen" | "gaps">;

const channelLabel = (channel: string | null) => (channel === null ? "No channel" : channelName(channel));

/** Channels with a gap come before busy ones. They are then shown by name, so that counts never move them. */
export function columnsOf(events: Counted[]): Column[] {
  const totals = new Map<string | null, number>();
  for (const { channel, count } of events.flatMap(({ seen }) => seen))
    totals.set(channel, (totals.get(channel) ?? 0) + count);
  const gaps = events.flatMap(({ gaps }) => gaps).filter(({ severity }) => severity === "warning");
  const busiest = [...totals].sort(([, a], [, b]) => b - a).flatMap(([channel]) => channel ?? []);
  const channels = [...new Set([...gaps.flatMap(({ channels }) => channels), ...busiest])];

  const columns: Column[] = channels
    .slice(0, MAX_CHANNELS)
    .map((channel) => ({ channel, label: channelLabel(channel) }))
    .sort((a, b) => a.label.localeCompare(b.label, "en"));
  const needsRest = totals.has(null) || channels.length > MAX_CHANNELS;
  return needsRest ? [...columns, channels.length > 0 ? { channel: null, label: "Other" } : TOTAL] : columns;
}

export function countIn({ seen }: Counted, column: Column, columns: Column[]): number {
  const columnOf = (channel: string | null) =>
    columns.some((it) => it.channel === channel) ? channel : null;
  return seen.reduce(
    (sum, { channel, count }) => sum + (columnOf(channel) === column.channel ? count : 0),
    0,
  );
}
