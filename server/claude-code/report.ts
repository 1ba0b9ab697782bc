import type { ChangeStatus } from "@/lib/change";
import { eventFacts, isEventName } from "@/lib/claude-code/events";
import { isEditableScope, SCOPE_FACTS, textField } from "@/lib/claude-code/handlers";
import { byUrgency, type Hook, type HookReport } from "@/lib/hook";
import { worstFirst, type Problem } from "@/lib/problem";
import type { RecentRuns } from "@/lib/runs";
import { isOn } from "./checks/switches";
import { whyNotOwn } from "./intents/own";
import { climb } from "./ladder/climb";
import type { Entry, Install } from "./model";
import { purposeOf } from "./purpose";
import { argsOf } from "./script";
import type { Survey, SurveyedHook } from "./survey";

const MAX_ACTION_LENGTH = 4000;

/** What is known beyond the files. The maps are by hook id. */
export interface Evidence {
  /** From the timeline. */
  recent?: ReadonlyMap<string, RecentRuns>;
  changes?: ReadonlyMap<string, ChangeStatus>;
  /** Further problems of the install as a whole, such as hooks that another program has removed. */
  problems?: Problem[];
}

function sourceLabel({ scope, plugin, owner }: Entry): string {
  return [SCOPE_FACTS[scope].label, owner?.name ?? plugin?.name].filter(Boolean).join(" · ");
}

function occasionOf({ event }: Entry): string {
  const when = eventFacts(event)?.when.replaceAll("`", "");
  return when ? `When it runs: ${when}` : "";
}

function describeHook(hook: SurveyedHook, install: Install, evidence: Evidence = {}): Hook {
  const { entry } = hook;
  const { mask } = install;
  const runs = evidence.recent?.get(entry.id) ?? null;
  const judged = climb(hook, install, runs);
  const isEditable = isEditableScope(entry.scope);
  const isTraceable = isEditable && !entry.parked && hook.code.shell !== null;
  const purpose = purposeOf(hook);
  const condition = textField(entry.handler, "if");
  return {
    id: entry.id,
    name: entry.name,
    description: mask(purpose ?? occasionOf(entry)).slice(0, 1000),
    emoji: null,
    source: sourceLabel(entry),
    dir: entry.file,
    events: [{ name: entry.event, known: isEventName(entry.event) }],
    matcher: entry.matcher === undefined ? null : mask(entry.matcher),
    ...(condition && { condition: mask(condition) }),
    action: {
      type: entry.type,
      text: mask([entry.command, ...(argsOf(entry) ?? [])].join(" ")).slice(0, MAX_ACTION_LENGTH),
      isDescribed: purpose !== undefined,
    },
    ...(isTraceable && { traced: entry.traced }),
    parked: entry.parked,
    ...judged,
    needsAttention: isOn(entry) && judged.problems.some(({ severity }) => severity !== "info"),
    on: isOn(entry),
    locked: whyNotOwn(entry, install),
    can: { copy: false, delete: isEditable },
    change: evidence.changes?.get(entry.id) ?? null,
    runs,
  };
}

export function buildReport({ install, hooks, problems }: Survey, evidence: Evidence = {}): HookReport {
  return {
    hooks: hooks.map((hook) => describeHook(hook, install, evidence)).sort(byUrgency),
    problems: worstFirst([...(evidence.problems ?? []), ...problems]),
    configError: null,
    agent: null,
    agents: [],
  };
}
