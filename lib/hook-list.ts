import type { Hook, HookReport, Verdict } from "./hook";
import { count, listOf } from "./text";

export const HOOK_FILTERS = {
  all: { label: "All", admits: () => true },
  attention: { label: "Needs attention", admits: (hook) => hook.needsAttention },
  on: { label: "On", admits: (hook) => hook.on },
  off: { label: "Off", admits: (hook) => !hook.on },
} satisfies Record<string, { label: string; admits: (hook: Hook) => boolean }>;

export type HookFilter = keyof typeof HOOK_FILTERS;

export const HOOK_FILTER_IDS = Object.keys(HOOK_FILTERS) as HookFilter[];

/** Decomposed, so that a half-typed Hangul syllable and full-width letters match too. */
export const fold = (text: string) => text.normalize("NFKD").toLowerCase();

/** What a hook is found by, besides its name. */
export function wordsOf({ source, description, events, matcher, action }: Hook): string {
  return [source, description, ...events.map(({ name }) => name), matcher, action?.text]
    .filter(Boolean)
    .join(" ");
}

/** Kept, since each keystroke searches every hook. */
const searchTexts = new WeakMap<Hook, string>();

export function searchHooks(hooks: Hook[], query: string): Hook[] {
  const words = fold(query).split(/\s+/);
  return hooks.filter((hook) => {
    const text = searchTexts.get(hook) ?? fold(`${hook.name} ${wordsOf(hook)}`);
    searchTexts.set(hook, text);
    return words.every((word) => text.includes(word));
  });
}

/** Null admits any. */
export function narrowHooks(
  hooks: Hook[],
  { event, source }: Record<"event" | "source", string | null>,
): Hook[] {
  return hooks.filter(
    (hook) =>
      (source === null || hook.source === source) &&
      (event === null || hook.events.some(({ name }) => name === event)),
  );
}

/** The hooks with `pinned` ids that still exist, in that order, and then the rest of `wanted`. */
export function keepPlaces(pinned: string[], wanted: Hook[], all: Hook[]): Hook[] {
  const byId = new Map(all.map((hook) => [hook.id, hook]));
  const ids = new Set([...pinned, ...wanted.map((hook) => hook.id)]);
  return [...ids].flatMap((id) => byId.get(id) ?? []);
}

/**
 * What a hook that is gone has become: the one newcomer in its folder or file, or else the one that does the same
 * or listens to the same. Its neighbours were there before, so a deletion leads to none of them.
 */
export function findHeir(gone: Hook, before: Hook[], after: Hook[]): Hook | undefined {
  const known = new Set(before.map(({ id, dir }) => `${id} ${dir}`));
  const newcomers = after.filter(({ id, dir }) => !known.has(`${id} ${dir}`));
  const likenesses: ((hook: Hook) => boolean)[] = [
    ({ dir }) => dir === gone.dir,
    ({ action }) => action !== undefined && action.text === gone.action?.text,
    ({ action, events }) => action !== undefined && events[0]?.name === gone.events[0]?.name,
  ];
  return likenesses.map((isLike) => newcomers.filter(isLike)).find(({ length }) => length === 1)?.[0];
}

const IN_SERVICE: [verdict: Verdict, one: string, many: string][] = [
  ["running", "is running", "are running"],
  ["failing", "is failing", "are failing"],
  ["old-code", "is running old code", "are running old code"],
  ["loaded", "is loaded", "are loaded"],
  ["will-load", "will load", "will load"],
];

type Findings = Pick<HookReport, "hooks" | "problems" | "configError">;

/** The errors and warnings that belong to no listed hook. */
export function installFaults({ problems, configError }: Findings): number {
  return problems.filter(({ severity }) => severity !== "info").length + (configError ? 1 : 0);
}

export function attentionCount(report: Findings): number {
  return report.hooks.filter((hook) => hook.needsAttention).length + installFaults(report);
}

export function summarizeHooks(report: Findings): string {
  const { hooks } = report;
  const inService = IN_SERVICE.flatMap(([verdict, one, many]) => {
    const amount = hooks.filter((hook) => hook.verdict === verdict).length;
    return amount > 0 ? `${amount} ${amount === 1 ? one : many}` : [];
  });
  const troubled = hooks.filter((hook) => hook.needsAttention).length;
  const faults = installFaults(report);
  const needy = [
    ...(troubled > 0 ? [faults > 0 ? count(troubled, "hook") : String(troubled)] : []),
    ...(faults > 0 ? [`${count(faults, "problem")} with the install`] : []),
  ];
  return [
    count(hooks.length, "hook") + (inService.length > 0 ? `: ${listOf(inService)}.` : "."),
    ...(needy.length > 0
      ? [`${listOf(needy)} ${troubled + faults === 1 ? "needs" : "need"} attention.`]
      : []),
  ].join(" ");
}
