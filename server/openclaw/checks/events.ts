import { familyOf } from "@/lib/event-filter";
import type { Problem } from "@/lib/problem";
import { code, codeList } from "@/server/wording";
import type { Settings } from "../config/schema";
import { isEmitted, isKnownEvent, listensTo } from "../events";
import { eventsFix, inManifest, type HookCheck } from "./check";
import { explainAbsent, explainUnknown } from "./event-names";

const MAX_UNKNOWN = 10;

const checkNames: HookCheck = (hook, { discovery, rules }) => {
  const { events } = hook.folder.manifest;
  const hasLiveEvent = events.some((event) => isEmitted(event, rules));
  const hasCodePlugins = discovery.gateway.plugins.some(
    ({ active, format }) => active && format === "native",
  );
  const unknown = [...new Set(events)].filter((event) => !isEmitted(event, rules));

  return unknown.slice(0, MAX_UNKNOWN).map((event) => {
    const { isCertain, meant, ...problem } = isKnownEvent(event)
      ? explainAbsent(event, rules)
      : explainUnknown(event);
    const added = meant.filter((name) => !listensTo(events, name));
    const corrected = events.flatMap((name) => (name === event ? added : name));
    return {
      ...problem,
      severity: !hasLiveEvent && (isCertain || !hasCodePlugins) ? "error" : "warning",
      place: inManifest(hook.folder, event),
      fix:
        meant.length > 0
          ? eventsFix(hook, meant.length > 1 ? "Correct it" : `Use ${codeList(meant)}`, corrected)
          : undefined,
    };
  });
};

const checkDoubles: HookCheck = (hook) => {
  const { events } = hook.folder.manifest;
  const distinct = [...new Set(events)];
  const single = distinct.filter((event) => event === familyOf(event) || !events.includes(familyOf(event)));

  return distinct.filter(isKnownEvent).flatMap((event): Problem[] => {
    const covering = events.filter((other) => other === event || other === familyOf(event));
    if (covering.length < 2) return [];
    const cause = single.includes(event) ? "is listed twice" : `is also covered by ${code(familyOf(event))}`;
    return [
      {
        code: "duplicate-event",
        severity: "warning",
        summary: `It runs twice on ${code(event)}`,
        message: `${code(event)} ${cause}, so the handler runs twice each time. Keep only one in \`events\`.`,
        place: inManifest(hook.folder, event),
        fix: eventsFix(hook, "Keep one", single),
      },
    ];
  });
};

function resetsByItself({ session }: Settings): boolean {
  const specific = [session?.resetByType, session?.resetByChannel].flatMap((policies) =>
    Object.values(policies ?? {}),
  );
  return [session?.reset, ...specific].some((policy) => policy && policy.mode !== "none");
}

const checkAutoReset: HookCheck = (hook, { config, rules }) => {
  if (!isEmitted("session:auto-reset", rules)) return [];
  const { events } = hook.folder.manifest;
  const manualReset = events.find((event) => event === "command:new" || event === "command:reset");
  if (!manualReset || listensTo(events, "session:auto-reset") || !resetsByItself(config.settings)) return [];
  return [
    {
      code: "misses-auto-reset",
      severity: "info",
      summary: "It misses automatic resets",
      message: `Your \`session\` settings end sessions automatically, and that does not emit ${code(manualReset)}. Add \`session:auto-reset\` to \`events\` if the hook should run then too.`,
      place: inManifest(hook.folder, manualReset),
      fix: eventsFix(hook, "Add the event", [...events, "session:auto-reset"]),
    },
  ];
};

export const checkEvents: HookCheck = (hook, install) =>
  [checkNames, checkDoubles, checkAutoReset].flatMap((check) => check(hook, install));
