import { hookUrl, listUrl } from "@/components/hooks/search-params";
import type { Change } from "@/lib/change";
import type { Hook, HookReport } from "@/lib/hook";
import { HOOK_FILTER_IDS, HOOK_FILTERS, type HookFilter } from "@/lib/hook-list";
import { NO_SELECTION } from "@/lib/hook-selection";
import type { Intent } from "@/lib/intent";
import type { Searchable } from "@/lib/palette-search";
import { tabOf, type GatewayAction, type Problem } from "@/lib/problem";

export type Action =
  | { href: string }
  /** Opens the list of hooks with these parameters. Where it is open already, its others are kept. */
  | { list: { filter?: HookFilter; agent?: string; settings?: boolean; select?: string } }
  | { gateway: GatewayAction }
  | { review: Intent }
  | { save: Intent };

export interface Entry extends Searchable {
  detail?: string;
  /** Shows its verdict. */
  hook?: Hook;
  action: Action;
}

interface Sources {
  report: HookReport | undefined;
  agent: string | undefined;
  lastChange: Change | undefined;
  writable: boolean;
}

/** In the order in which equal matches are offered. */
export function listEntries({ report, agent, lastChange, writable }: Sources): (Entry & { key: string })[] {
  const hooks = report?.hooks ?? [];
  const writing = (entries: Entry[]) => (writable ? entries : []);
  const entries = [
    ...pages(agent),
    ...writing(lastChange ? [undo(lastChange)] : []),
    ...writing([NEW_HOOK]),
    ...writing(hooks.length > 0 ? [SELECT_MANY] : []),
    ...views(report),
    ...hooks.map((hook) => open(hook, agent)),
    ...writing((report?.problems ?? []).flatMap((problem) => fix(problem, null, agent))),
    ...writing(hooks.flatMap((hook) => hook.problems.flatMap((problem) => fix(problem, hook, agent)))),
    ...hooks.flatMap((hook) => tabs(hook, agent)),
    ...writing(hooks.filter(({ locked }) => locked === null).map((hook) => turn(hook, agent))),
  ];
  // Two problems may share one fix, which is offered once. A key is also an element's id, so it has no spaces.
  const byKey = new Map(
    entries.map((entry) => [encodeURIComponent(JSON.stringify([entry.label, entry.action])), entry]),
  );
  return [...byKey].map(([key, entry]) => ({ ...entry, key }));
}

function pages(agent: string | undefined): Entry[] {
  return [
    { group: "Pages", label: "Hooks", action: { href: listUrl("/hooks", { agent }) } },
    { group: "Pages", label: "Timeline", keywords: "events", action: { href: "/timeline" } },
    { group: "Pages", label: "Events", keywords: "map life cycle listeners", action: { href: "/events" } },
    { group: "Pages", label: "Hook packs", keywords: "install npm", action: { href: "/packs" } },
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

function views(report: HookReport | undefined): Entry[] {
  const otherAgents = report?.agents.filter(({ id }) => id !== report.agent) ?? [];
  return [
    {
      label: "Settings for all hooks",
      keywords: "master switch extra folders extraDirs",
      action: { list: { settings: true } },
    },
    ...HOOK_FILTER_IDS.map((filter) => ({
      label: `Filter hooks: ${HOOK_FILTERS[filter].label}`,
      keywords: "show",
      action: { list: { filter } },
    })),
    { label: "Show the timeline’s errors", keywords: "filter", action: { href: "/timeline?errors=true" } },
    ...otherAgents.map(({ id }) => ({
      label: `Show the hooks of agent ${id}`,
      action: { list: { agent: id } },
    })),
  ].map((entry) => ({ group: "Actions", ...entry }));
}

function open(hook: Hook, agent: string | undefined): Entry {
  return {
    group: "Hooks",
    label: hook.name,
    detail: hook.description,
    keywords: [hook.source, hook.description, ...hook.events.map(({ name }) => name)].join(" "),
    hook,
    action: { href: hookUrl(hook.id, { agent }) },
  };
}

/** What the bundled hooks' own forms hold. */
const FORM_WORDS = new Map([
  ["bootstrap-extra-files", "patterns paths globs context budget"],
  ["session-memory", "memory files messages model llmSlug"],
  ["boot-md", "BOOT.md"],
  ["command-logger", "commands.log"],
]);

function tabs({ id, name }: Hook, agent: string | undefined): Entry[] {
  const keywords = `options .env environment variables ${FORM_WORDS.get(name) ?? ""}`;
  return [
    {
      group: "Tabs",
      label: `${name} › Settings`,
      keywords,
      action: { href: hookUrl(id, { agent, tab: "settings" }) },
    },
    { group: "Tabs", label: `${name} › Handler`, action: { href: hookUrl(id, { agent, tab: "handler" }) } },
    {
      group: "Tabs",
      label: `${name} › Runs`,
      keywords: "latency",
      action: { href: hookUrl(id, { agent, tab: "runs" }) },
    },
  ];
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
  if ("gateway" in fix) return [{ ...entry, action: { gateway: fix.gateway } }];
  return hook ? [{ ...entry, action: { href: hookUrl(hook.id, { agent, ...tabOf(fix) }) } }] : [];
}
