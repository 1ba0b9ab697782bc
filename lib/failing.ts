import type { Hook } from "./hook";

/** A hook that fails now and then is one piece of news, until it has run cleanly this many times in a row. */
const CLEAN_RUNS = 5;

type Watched = Pick<Hook, "id" | "problems" | "runs">;

export const isFailing = ({ problems }: Watched) => problems.some(({ code }) => code === "failing");

const hasMended = (hook: Watched) =>
  !isFailing(hook) && !hook.runs?.spark.slice(-CLEAN_RUNS).some(({ failed }) => failed);

/**
 * `known` has the ids of the hooks that were failing before. With null, none of those that fail now is news.
 * A hook that drops out of the report, as it does while its HOOK.md is saved, has not mended by that.
 */
export function trackFailing<Item extends Watched>(known: string[] | null, hooks: Item[]) {
  const failing = hooks.filter(isFailing);
  const mended = new Set(hooks.filter(hasMended).map(({ id }) => id));
  const still = known?.filter((id) => !mended.has(id)) ?? [];
  return {
    started: failing.filter(({ id }) => known !== null && !known.includes(id)),
    known: [...new Set([...still, ...failing.map(({ id }) => id)])],
  };
}
