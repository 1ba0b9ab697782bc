import type { ChangePreview } from "@/lib/change";
import { isError, type Problem } from "@/lib/problem";
import type { HeldTypedHook } from "@/recorder/openclaw/format";
import type { Trigger } from "@/server/changes/plan";
import type { FileEdit } from "@/server/changes/write";
import { code, codeList, someOf } from "@/server/wording";
import { reloadFault } from "../obstacles";
import { pluginConsequences } from "../plugins/consequences";
import { select } from "../selection";
import type { Survey, SurveyedHook } from "../survey";
import { strandedHooks } from "./folders";
import { heldSelection } from "./keep";
import { differsAt, restartOf } from "./restart";

export interface Outcome {
  before: Survey;
  after: Survey;
  edits: FileEdit[];
  /** The ids of the hooks that the change is about. */
  hooks: string[];
  /** Those that the recorder sees now. */
  typedHooks?: HeldTypedHook[];
  /** The gateway has not applied the config as it was before this change. */
  isBehind?: boolean;
}

const MAX_WARNINGS = 3;
const MAX_NAMES = 5;

const running = ({ hooks }: Survey) => hooks.filter(({ willLoad }) => willLoad !== false);
const isSame = (a: SurveyedHook) => (b: SurveyedHook) => a.id === b.id && a.folder.dir === b.folder.dir;
const namesOf = (hooks: SurveyedHook[]) => hooks.map(({ folder }) => folder.name);

function without(hooks: SurveyedHook[], others: SurveyedHook[]): SurveyedHook[] {
  const keyOf = ({ folder }: SurveyedHook) => `${folder.name}\0${folder.dir}`;
  const taken = new Set(others.map(keyOf));
  return hooks.filter((hook) => !taken.has(keyOf(hook)));
}

/** A folder that comes or goes asks nothing of the gateway, unless a hook starts or stops with it. */
function folderTriggers({ before, after, edits }: Omit<Outcome, "hooks">, editsConfig: boolean): Trigger[] {
  if (strandedHooks(before, after, edits).length > 0) return ["start"];
  const starts = without(running(after), running(before));
  return edits.some(({ folder }) => folder) && starts.length > 0 && !editsConfig ? ["reload"] : [];
}

/** A reload reads a hook's own two files afresh, unless Node keeps the handler. Any other file needs a start. */
function fileTriggers(file: string, hooks: SurveyedHook[], editsConfig: boolean): Trigger[] {
  const owners = hooks.filter(({ folder }) => [folder.manifestFile, folder.handlerFile].includes(file));
  if (owners.length === 0 || owners.some(({ handler }) => handler?.cachedFiles.includes(file)))
    return ["start"];
  return owners.some(({ on }) => on) && !editsConfig ? ["reload"] : [];
}

/** The gateway takes those up without loading any hook again. */
function changesOnlySkills({ before: { install: old }, after: { install: next }, edits }: Outcome): boolean {
  const sections = Object.keys({ ...old.config.settings, ...next.config.settings });
  const differs = (section: string) => differsAt(old, next, section);
  return (
    differs("skills") &&
    sections.filter(differs).join() === "skills" &&
    edits.every(({ path }) => next.config.mounts.has(path))
  );
}

export function triggersOf(outcome: Outcome): Trigger[] {
  const { after, before, edits } = outcome;
  const isConfig = ({ path }: FileEdit) =>
    [before, after].some(({ install }) => install.config.mounts.has(path));
  const triggerOf = (edit: FileEdit): Trigger[] => {
    // The recorder's files come and go with its place in the config.
    const comesOrGoes = edit.generated && (edit.before === null || edit.after === null);
    if (isConfig(edit) || (comesOrGoes && edits.some(isConfig))) return ["config"];
    return fileTriggers(edit.path, [...before.hooks, ...after.hooks], edits.some(isConfig));
  };
  const files = edits.filter(({ folder }) => !folder);
  const triggers = [
    ...files.flatMap(triggerOf),
    ...folderTriggers({ before, after, edits }, files.some(isConfig)),
  ];
  const [old, next] = [running(before), running(after)];
  const movesHooks = without(old, next).length + without(next, old).length > 0;
  // A hook's `requires.config` may name a skill's setting.
  if (movesHooks && changesOnlySkills(outcome)) triggers.push("reload");
  if (after.install.rules.reloadsHooks) return [...new Set(triggers)];

  const awaitsStart =
    triggers.some((trigger) => trigger !== "config") ||
    differsAt(before.install, after.install, "hooks.internal") ||
    movesHooks;
  return awaitsStart ? ["start"] : [...new Set(triggers)];
}

function blockerWarning(blockers: SurveyedHook[], refused: string): string[] {
  const [first, second] = blockers;
  if (!first) return [];
  const until = `A running gateway will refuse ${refused} until`;
  if (!second) {
    const fault = reloadFault(first)?.summary ?? "";
    return [`${until} ${code(first.folder.name)} is fixed or turned off. It is on and broken: ${fault}.`];
  }
  const names = namesOf(blockers);
  const rest = names.splice(MAX_NAMES);
  const more = rest.length > 0 ? `, with ${rest.length} more,` : "";
  return [`${until} ${codeList(names)}${more} are fixed or turned off. They are on and broken.`];
}

function warningsOf(outcome: Outcome, triggers: Trigger[]): string[] {
  const { before, after, hooks } = outcome;
  // Its own hooks first, since they nearly always answer, and spare the others from being judged.
  const earlier = [...before.hooks.filter(({ id }) => hooks.includes(id)), ...before.hooks];
  const isKnown = ({ message }: Problem) =>
    earlier.some(({ problems }) => problems.some((it) => it.message === message));
  const isNews = (problem: Problem) =>
    isError(problem) || (problem.severity === "warning" && !isKnown(problem));
  // A gateway compares with the config that it last applied, so what it has refused comes again with each write.
  const skipsHooks = changesOnlySkills(outcome) && !outcome.isBehind;
  const loads = triggers.filter((trigger) => trigger === "reload" || (trigger === "config" && !skipsHooks));
  const blockers = loads.length > 0 ? after.hooks.filter(({ blocksReload }) => blocksReload) : [];
  const refused = loads.includes("config") ? "this change" : "every reload";
  const subjects = after.hooks.filter(
    (hook) => hook.on && hooks.includes(hook.id) && !blockers.includes(hook),
  );
  const orphans =
    after.heardGateway && after.install.rules.reloadsHooks && !skipsHooks
      ? after.problems.filter((it) => it.code === "orphan-entry" && isError(it))
      : [];

  const warnings = [
    ...strandedHooks(before, after, outcome.edits).map(
      ({ folder }) =>
        `A gateway that has loaded this ${code(folder.name)} goes on running it, and rejects every reload, until it is restarted.`,
    ),
    ...blockerWarning(blockers, refused),
    ...subjects.flatMap(({ folder, problems }) =>
      problems
        .filter(isNews)
        .map(({ message }) => (hooks.length > 1 ? `${code(folder.name)}: ${message}` : message)),
    ),
    ...orphans.map(
      ({ summary }) =>
        `${summary}. If the gateway loaded that hook before it was removed, it will refuse this change until the entry is dropped.`,
    ),
  ];
  const rest = warnings.splice(MAX_WARNINGS);
  return rest.length > 0 ? [...warnings, `And ${rest.length} more.`] : warnings;
}

function selectionNote({ before, after }: Outcome): string[] {
  const [old, next] = [before, after].map(({ install }) =>
    select(heldSelection(install.config, install.state)),
  );
  if (old?.mode === "open" && next?.mode === "allowlist") {
    return [
      "Open discovery becomes an allowlist: only the hooks that have an entry load, so a hook that you add later stays off until you turn it on.",
    ];
  }
  if (old?.mode !== "open" && next?.mode === "open") {
    return [
      "Discovery becomes open: a hook that you add later starts by itself, unless it is in a workspace.",
    ];
  }
  return [];
}

function notesOf(outcome: Outcome, moved: SurveyedHook[]): string[] {
  const { before, after, hooks } = outcome;
  const wasOn = new Map(before.hooks.map(({ id, on }) => [id, on]));
  const found = after.hooks.filter(({ standing }) => standing.is === "found");
  const idle = found.filter(
    (hook) =>
      hook.on && wasOn.get(hook.id) === false && !hooks.includes(hook.id) && !moved.some(isSame(hook)),
  );
  const enabledIn = ({ install }: Survey, { folder }: SurveyedHook) =>
    install.selection.entries.get(folder.key)?.enabled;
  const held = found.filter(
    (hook) =>
      !hooks.includes(hook.id) &&
      wasOn.get(hook.id) === hook.on &&
      enabledIn(before, hook) === undefined &&
      enabledIn(after, hook) !== undefined,
  );
  const dormant = found.filter(
    ({ id, on }) => !on && wasOn.get(id) === false && hooks.length === 1 && hooks.includes(id),
  );
  return [
    ...selectionNote(outcome),
    ...(held.length > 0
      ? [`The new \`enabled\` lines keep ${someOf(namesOf(held), "other hook")} as before.`]
      : []),
    ...(idle.length > 0
      ? [`This also turns on ${codeList(namesOf(idle))}, which cannot load for other reasons.`]
      : []),
    ...(outcome.edits.length > 0 ? dormant : []).map(
      ({ folder }) =>
        `${code(folder.name)} is off and stays off, so this has no effect until you turn it on.`,
    ),
  ];
}

/** What a change does, found by comparing the install before and after it. */
export function consequencesOf(
  outcome: Outcome,
  triggers: Trigger[],
): Omit<ChangePreview, "id" | "title" | "diffs"> {
  const [old, next] = [running(outcome.before), running(outcome.after)];
  const [starts, stops] = [without(next, old), without(old, next)];
  const moved = [...starts, ...stops];
  const ofPlugins = pluginConsequences(outcome.before, outcome.after, outcome.typedHooks);
  const joined = (names: string[], more: string[]) => [...names, ...more.filter((it) => !names.includes(it))];
  return {
    starts: joined(namesOf(starts), ofPlugins.starts),
    stops: joined(namesOf(stops), ofPlugins.stops),
    others: namesOf(moved.filter(({ id }) => !outcome.hooks.includes(id))),
    restart:
      outcome.edits.length === 0
        ? "none"
        : restartOf(outcome.before.install, outcome.after.install, triggers),
    warnings: warningsOf(outcome, triggers),
    notes: [...notesOf(outcome, moved), ...ofPlugins.notes],
  };
}
