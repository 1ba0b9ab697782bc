import type { Connection } from "@/lib/status";
import { NEWEST, TESTED, type Rules } from "./table";

export { NEWEST, type Rules };

/** In months. A version is `YEAR.MONTH.N`, where N is a day or a count that may pass the month's end. */
function ageOf(version: string): number | null {
  const [year, month, n] = /^v?(\d{4})\.(\d+)\.(\d+)/.exec(version)?.slice(1).map(Number) ?? [];
  return year && month && n !== undefined ? year * 12 + month + Math.min(n, 30) / 31 : null;
}

/** The rules of the nearest tested release; of the newest if the version is unknown or no date. */
export function rulesOf(version: string | null): Rules {
  const age = version === null ? null : ageOf(version);
  if (age === null) return NEWEST;
  const distance = ({ release }: Rules) => Math.abs((ageOf(release) ?? 0) - age);
  return TESTED.reduce((best, rules) => (distance(rules) < distance(best) ? rules : best));
}

export const versionOf = (connection: Connection) =>
  connection.state === "connected" ? connection.version : null;
