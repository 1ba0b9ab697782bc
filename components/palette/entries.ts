import { hookUrl, listUrl } from "@/components/hooks/search-params";
import type { ProgramUi } from "@/components/programs/program-ui";
import type { Change } from "@/lib/change";
import type { Hook, HookReport } from "@/lib/hook";
import { HOOK_FILTER_IDS, HOOK_FILTERS, wordsOf, type HookFilter } from "@/lib/hook-list";
import { NO_SELECTION } from "@/lib/hook-selection";
import type { Intent } from "@/lib/intent";
import type { Searchable } from "@/lib/palette-search";
import { isProgramFix, tabOf, type Problem, type ProgramFix } from "@/lib/problem";

export type Action =
  | { href: string }
  /** Opens the list of hooks with these parameters. Where it is open already, its others are kept. */
  | { list: { filter?: HookFilter; agent?: string; settings?: boolean; select?: string } }
  | { perform: ProgramFix }
  | { review: Intent }
  | { save: Intent };

export interface Entry extends Searchable {
  detail?: string;
  /** Shows its verdict. */
  hook?: Hook;
  action: Action;
}

interface Sources {
  program: ProgramUi;
  report: HookReport | undefined;
  agent: string | undefined;
  lastChange: Change | undefined;
  writable: boolean;
}

/** In the order in which equal matches are offered. */
export function listEntries({
  program,
  report,
  agent,
  lastChange,
  writable,
}: Sources): (Entry & { key: string })[] {
  const hooks = report?.hooks ?? [];
  const writing = (entries: Entry[]) => (writable ? entries : []);
  const entries = [
    ...pages(program.nav, agent),
    ...writing(lastChange ? [undo(lastChange)] : []),
    ...writing(program.lacksFiles ? [] : [NEW_HOOK]),
    ...writing(hooks.length > 0 ? [SELECT_MANY] : []),
    ...program.palette(report),
    ...VIEWS,
    ...hooks.map((hook) => open(hook, agent)),
    ...writing((report?.problems ?? []).flatMap((problem) => fix(problem, null, agent))),
    ...writing(hooks.flatMap((hook) => hook.problems.flatMap((problem) => fix(problem, hook, agent)))),
    ...hooks.flatMap((hook) => program.paletteTabs(hook, agent)),
    ...writing(hooks.filter(({ locked }) => locked === null).map((hook) => turn(hook, agent))),
  ];
  // Two problems may share one fix, which is offered once. A key is also an element's id, so it has no spaces.
  const byKey = new Map(
    entries.map((entry) => [encodeURIComponent(JSON.stringify([entry.label, entry.action])), entry]),
  );
  return [...byKey].map(([key, entry]) => ({ ...entry, key }));
}

/** In the sidebar's order. */
function pages(own: ProgramUi["nav"], agent: string | undefined): Entry[] {
  return [
    { group: "Pages", label: "Hooks", action: { href: listUrl("/hooks", { agent }) } },
    { group: "Pages", label: "Timeline", keywords: "events", action: { href: "/timeline" } },
    { group: "Pages", label: "Events", keywords: "map life cycle listeners", action: { href: "/events" } },
    ...own.map(({ label, href }) => ({ group: "Pages", label, action: { href } })),
    { group: "Pages", label: "Changes", keywords: "history", action: { href: "/changes" } },
    {
      group: "Pages",
      label: "Settings",
      keywords: "recorder privacy retention notifications",
      action: { href: "/settings" },
    },
  ];
}

const NEW_HOOK: Entry = {
  group: "Actions",
  label: "New hook",
  keywords: "create template",
  action: { href: "/new" },
};

const SELECT_MANY: Entry = {
  group: "Actions",
  label: "Select many hooks",
  action: { list: { select: NO_SELECTION } },
};

function undo({ id, title }: Change): Entry {
  return {
    group: "Actions",
    label: "Undo the last change",
    detail: `#${id} ${title}`,
    action: { review: { kind: "undo", change: id } },
  };
}

const VIEWS: Entry[] = [
  ...HOOK_FILTER_IDS.map((filter) => ({
    label: `Filter hooks: ${HOOK_FILTERS[filter].label}`,
    keywords: "show",
    action: { list: { filter } },
  })),
  { label: "Show the timeline’s errors", keywords: "filter", action: { href: "/timeline?errors=true" } },
].map((entry) => ({ group: "Actions", ...entry }));

function open(hook: Hook, agent: string | undefined): Entry {
  return {
    group: "Hooks",
    label: hook.name,
    detail: hook.action?.text ?? hook.description,
    keywords: wordsOf(hook),
    hook,
    action: { href: hookUrl(hook.id, { agent }) },
  };
}

function turn({ id, name, on }: Hook, agent: string | undefined): Entry {
  return {
    group: "Switches",
    label: `Turn ${on ? "off" : "on"} ${name}`,
    keywords: on ? "disable" : "enable",
    action: { save: { kind: "switch", ids: [id], on: !on, agent } },
  };
}

function fix({ fix, summary, severity }: Problem, hook: Hook | null, agent: string | undefined): Entry[] {
  if (!fix) return [];
  // A hook that is merely off has its switch among the entries already.
  if (severity === "info" && "intent" in fix && fix.intent.kind === "switch") return [];
  const label = hook ? `Fix ${hook.name}: ${fix.label}` : `Fix: ${fix.label}`;
  const entry = { group: "Fixes", label, detail: summary, keywords: summary };
  if ("intent" in fix) return [{ ...entry, action: { review: fix.intent } }];
  if (isProgramFix(fix)) return [{ ...entry, action: { perform: fix } }];
  return hook ? [{ ...entry, action: { href: hookUrl(hook.id, { agent, ...tabOf(fix) }) } }] : [];
}
