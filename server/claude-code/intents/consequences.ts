import { isDeepStrictEqual as isSame } from "node:util";
import type { ChangePreview } from "@/lib/change";
import { SCOPE_FACTS } from "@/lib/claude-code/handlers";
import { isError } from "@/lib/problem";
import type { FileEdit } from "@/server/changes/write";
import { showPath } from "@/server/host";
import type { Entry } from "../model";
import type { Survey } from "../survey";
import { isTracked, isUnignored } from "./git";
import { ownFiles } from "./own";

export interface Outcome {
  before: Survey;
  after: Survey;
  edits: FileEdit[];
  /** The ids of the hooks that are new, different or gone, in that order. */
  touched: string[];
  /** Both ids of each hook that is as it was, but has another id since its command gained or lost a second filter. */
  renamed: Set<string>;
}

/** The order of a handler's keys is no part of it. Comparing the texts first only saves time. */
const isAlike = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b) || isSame(a, b);

const essenceOf = ({ file, event, group, handler, parked }: Entry) => [file, event, group, handler, parked];

const essencesIn = ({ hooks }: Survey) => new Map(hooks.map(({ entry }) => [entry.id, essenceOf(entry)]));

export function outcomeOf(before: Survey, after: Survey, edits: FileEdit[]): Outcome {
  const [old, next] = [essencesIn(before), essencesIn(after)];
  const come = [...next].filter(([id]) => !old.has(id));
  const renamed = new Set<string>();
  for (const [id, essence] of old) {
    const heir = !next.has(id) && come.find(([other, it]) => !renamed.has(other) && isSame(it, essence));
    if (heir) renamed.add(id).add(heir[0]);
  }
  const touched = [...new Set([...next.keys(), ...old.keys()])]
    .filter((id) => !renamed.has(id) && !isAlike(old.get(id), next.get(id)))
    .sort((a, b) => Number(old.has(a)) - Number(old.has(b)));
  return { before, after, edits, touched, renamed };
}

/** All that decides whether a hook loads, apart from its own entry and its scripts. No hook stops another. */
function surroundingsOf({ install: { files, hooks, switches, env, plugins } }: Survey) {
  return {
    skipped: files.filter(({ skipped }) => skipped).map(({ path }) => path),
    dropped: hooks.filter(({ dropped }) => dropped).map(({ id }) => id),
    plugins: plugins.map(({ id, root, enabled }) => [id, root, enabled]),
    switches: Object.values({ ...switches }).map((place) => place?.scope),
    env,
  };
}

/** Whether a change can start or stop hooks other than those that it touches, so that all must be judged. */
function reachesOthers({ before, after, edits }: Outcome): boolean {
  const holders = [...ownFiles(after.install).map(({ path }) => path), after.install.parking.file];
  return (
    edits.some(({ path }) => !holders.includes(path)) ||
    !isSame(surroundingsOf(before), surroundingsOf(after))
  );
}

export function startsAndStops(outcome: Outcome): Pick<ChangePreview, "starts" | "stops" | "others"> {
  const touched = new Set(outcome.touched);
  const isWide = reachesOthers(outcome);
  const mayMove = (id: string) => touched.has(id) || (isWide && !outcome.renamed.has(id));
  const running = ({ hooks }: Survey) =>
    new Set(hooks.filter((it) => mayMove(it.entry.id) && it.willLoad).map(({ entry }) => entry.id));
  const [was, is] = [running(outcome.before), running(outcome.after)];
  const [starts, stops] = [[...is].filter((id) => !was.has(id)), [...was].filter((id) => !is.has(id))];
  return { starts, stops, others: [...starts, ...stops].filter((id) => !touched.has(id)) };
}

function gitWarnings({ after: { install }, edits }: Outcome): string[] {
  const { host } = install;
  return ownFiles(install).flatMap(({ path, scope }) => {
    const edit = edits.find((it) => it.path === path);
    if (!edit) return [];
    if (isTracked(host, path))
      return `${showPath(host, path)} is shared through git. If you commit this change, it reaches everyone who uses that repository.`;
    return scope === "local" && edit.before === null && isUnignored(host, path)
      ? `Git does not ignore ${showPath(host, path)}. Add it to \`.gitignore\`, or it may be committed.`
      : [];
  });
}

const doesTheSame = (a: Entry, b: Entry) =>
  a.event === b.event && a.command === b.command && isSame(a.handler.args, b.handler.args);

/** `willLoad` is asked last throughout, since asking is what has a hook judged. */
function hookWarnings({ before, after, touched }: Outcome): string[] {
  const touchedIn = ({ hooks }: Survey) => hooks.filter(({ entry }) => touched.includes(entry.id));
  const isNew = (entry: Entry) => !before.hooks.some((old) => old.entry.id === entry.id);
  const stopped = touchedIn(before).filter(
    ({ entry, willLoad }) => willLoad && !after.hooks.some((it) => it.entry.id === entry.id && it.willLoad),
  );
  const copies = stopped.flatMap(({ entry }) => {
    const copy = after.hooks.find(
      (it) => doesTheSame(it.entry, entry) && !isNew(it.entry) && it.willLoad,
    )?.entry;
    const where = copy && `${SCOPE_FACTS[copy.scope].label.toLowerCase()} hook \`${copy.id}\``;
    return where ? `\`${entry.name}\` still runs, since the ${where} does the same.` : [];
  });
  const idle = touchedIn(after).flatMap(({ entry, willLoad, problems }) => {
    if (willLoad || entry.parked) return [];
    const cause = problems.find(isError) ?? problems[0];
    return `\`${entry.name}\` will not run${cause ? `: ${cause.summary}` : ""}.`;
  });
  return [...new Set([...copies, ...idle])];
}

export const warningsOf = (outcome: Outcome) => [...hookWarnings(outcome), ...gitWarnings(outcome)];
