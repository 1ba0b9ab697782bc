import { InvalidArgumentError } from "commander";

const UNIT_MS: Record<string, number> = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };
const ISO_TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:\d\d)?))?$/;

/** For a flag that may be given several times. */
export function repeated(given: string, earlier: string[] = []): string[] {
  return [...earlier, given];
}

/** Epoch milliseconds of an age such as `15m`, or of an ISO 8601 date or time, local unless it has a zone. */
export function moment(given: string): number {
  const [, count, unit = ""] = /^(\d{1,6})([smhd])$/.exec(given) ?? [];
  if (count) return Date.now() - Number(count) * (UNIT_MS[unit] ?? NaN);

  const [, day = "", clock = "00:00"] = ISO_TIME.exec(given) ?? [];
  const time = Date.parse(`${day}T${clock}`);
  // Date.parse takes 30 February for a day in March.
  if (!Number.isNaN(time) && new Date(day).toISOString().startsWith(day)) return time;
  throw new InvalidArgumentError(
    "It must be an age such as 15m, 2h or 7d, or a time such as 2026-03-01 or 2026-03-01T09:30.",
  );
}
