import { lstatSync, type Stats } from "node:fs";
import { stat } from "./files";

interface Sight {
  /** Of what a link leads to. Undefined for whatever is absent or out of reach. */
  stats: Stats | undefined;
  isLink: boolean;
}

let moment: { began: number; sights: Map<string, Sight> } | null = null;

/**
 * Runs work that only reads, and that asks the disk about each path once. It must be synchronous, or what it
 * does after its first `await` is outside the moment.
 */
export function atOneMoment<Result>(work: (began: number) => Result): Result {
  if (moment) return work(moment.began);
  moment = { began: Date.now(), sights: new Map() };
  try {
    return work(moment.began);
  } finally {
    moment = null;
  }
}

function look(file: string): Sight {
  try {
    const own = lstatSync(file, { throwIfNoEntry: false });
    const isLink = own?.isSymbolicLink() ?? false;
    return { stats: isLink ? stat(file) : own, isLink };
  } catch {
    return { stats: undefined, isLink: false };
  }
}

/** Outside a moment, it asks the disk each time. */
export function lookOnce(file: string): Sight {
  const sight = moment?.sights.get(file) ?? look(file);
  moment?.sights.set(file, sight);
  return sight;
}

export const statOnce = (file: string) => lookOnce(file).stats;
