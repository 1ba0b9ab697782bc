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
}

const essenceOf = ({ file, event, group, handler, parked }: Entry) => ({
  file,
  event,
  group,
  handler,
  parked,
});

const essencesIn = ({ hooks }: Survey) => new Map(hooks.map(({ entry }) => [entry.id, essenceOf(entry)]));

/** Both ids of each hook that is as it was, but has another id since its command gained or lost a second filter. */
function renamedIds({ before, after }: Outcome): Set<string> {
  const [old, next] = [essencesIn(before), essencesIn(after)];
  const come = [...next].filter(([id]) => !old.has(id));
  const renamed = new Set<string>();
  for (const [id, essence] of old) {
    const heir = !next.has(id) && come.find(([other, it]) => !renamed.has(other) && isSame(it, essence));
    if (heir) renamed.add(id).add(heir[0]);
  }
  return renamed;
}

/** The ids of the hooks that are new, different or gone, in that order. */
export function touchedHooks(outcome: Outcome): string[] {
  const [old, next, renamed] = [essencesIn(outcome.before), essencesIn(outcome.after), renamedIds(outcome)];
  return [...new Set([...next.keys(), ...old.keys()])]
    .filter((id) => !renamed.has(id) && !isSame(old.get(id), next.get(id)))
    .sort((a, b) => Number(old.has(a)) - Number(old.has(b)));
}

export function startsAndStops(
  outcome: Outcome,
  about: string[],
): Pick<ChangePreview, "starts" | "stops" | "others"> {
  const renamed = renamedIds(outcome);
  const running = ({ hooks }: Survey) =>
    new Set(hooks.filter((it) => it.willLoad && !renamed.has(it.entry.id)).map(({ entry }) => entry.id));
  const [was, is] = [running(outcome.before), running(outcome.after)];
  const [starts, stops] = [[...is].filter((id) => !was.has(id)), [...was].filter((id) => !is.has(id))];
  return { starts, stops, others: [...starts, ...stops].filter((id) => !about.includes(id)) };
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

function hookWarnings({ before, after }: Outcome, about: string[]): string[] {
  const isNew = (entry: Entry) => !before.hooks.some((old) => old.entry.id === entry.id);
  const stopped = before.hooks
    .filter(({ entry, willLoad }) => willLoad && about.includes(entry.id))
    .filter(({ entry }) => !after.hooks.some((it) => it.willLoad && it.entry.id === entry.id));
  const copies = stopped.flatMap(({ entry }) => {
    const copy = after.hooks.find(
      ({ entry: other, willLoad }) =>
        willLoad &&
        !isNew(other) &&
        isSame(
          [other.event, other.command, other.handler.args],
          [entry.event, entry.command, entry.handler.args],
        ),
    )?.entry;
    const where = copy && `${SCOPE_FACTS[copy.scope].label.toLowerCase()} hook \`${copy.id}\``;
    return where ? `\`${entry.name}\` still runs, since the ${where} does the same.` : [];
  });
  const idle = after.hooks.flatMap(({ entry, willLoad, problems }) => {
    if (willLoad || entry.parked || !about.includes(entry.id)) return [];
    const cause = problems.find(isError) ?? problems[0];
    return `\`${entry.name}\` will not run${cause ? `: ${cause.summary}` : ""}.`;
  });
  return [...new Set([...copies, ...idle])];
}

export function warningsOf(outcome: Outcome, about: string[]): string[] {
  return [...hookWarnings(outcome, about), ...gitWarnings(outcome)];
}
