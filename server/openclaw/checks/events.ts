import type { Problem } from "@/lib/problem";
import { code, codeList, nearest } from "@/server/wording";
import type { Settings } from "../config/schema";
import { EVENTS, FAMILIES, familyOf, isKnownEvent, listensTo, PLUGIN_EVENTS } from "../events";
import { inManifest, type HookCheck } from "./check";

const MAX_UNKNOWN = 10;

function likelyEvents(written: string): string[] {
  const given = written.toLowerCase();
  if (given.includes(","))
    return given
      .split(",")
      .map((it) => it.trim())
      .filter(isKnownEvent);
  if (given === "*") return FAMILIES;
  const stem = given.replace(/[:.]?\*$/, "");
  if (isKnownEvent(stem)) return [stem];

  const byPart = EVENTS.filter(
    (event) => event.startsWith(stem) || event.endsWith(`:${stem.replace(/^\//, "")}`),
  );
  const bySpelling = nearest(given, [...EVENTS, ...FAMILIES]);
  return byPart.length > 0 ? byPart : bySpelling ? [bySpelling] : [];
}

function explainUnknown(
  event: string,
): Pick<Problem, "code" | "summary" | "message"> & { isCertain: boolean } {
  const typedName = event
    .replace(/[:.-]/g, "_")
    .replace(/(?<=[a-z])[A-Z]/g, "_$&")
    .toLowerCase();
  const likely = PLUGIN_EVENTS.has(event) ? [] : likelyEvents(event);
  if (likely.length === 0 && PLUGIN_EVENTS.has(typedName)) {
    const relative = PLUGIN_EVENTS.get(typedName);
    const plugin = `a plugin that calls ${code(`api.on("${typedName}")`)}`;
    return {
      code: "plugin-only-event",
      summary: `${code(event)} is for plugins only`,
      message: `${code(event)} is a plugin-only event, which never reaches a \`HOOK.md\` hook. ${relative ? `Use ${code(relative)}, or write ${plugin}` : `Write ${plugin} instead`}.`,
      isCertain: true,
    };
  }
  const family = EVENTS.filter((known) => familyOf(known) === familyOf(event));
  const fix =
    likely.length > 0
      ? `Did you mean ${codeList(likely, event.includes(",") ? "and" : "or")}?`
      : `Unless a plugin emits it, use ${codeList(family.length > 0 ? family : FAMILIES, "or")}.`;
  return {
    code: "unknown-event",
    summary: `${code(event)} is not an event`,
    message: `OpenClaw never emits ${code(event)}. ${fix}`,
    isCertain: likely.length > 0 || family.length > 0,
  };
}

function resetsByItself({ session }: Settings): boolean {
  const specific = [session?.resetByType, session?.resetByChannel].flatMap((policies) =>
    Object.values(policies ?? {}),
  );
  return [session?.reset, ...specific].some((policy) => policy && policy.mode !== "none");
}

export const checkEvents: HookCheck = ({ folder }, { config }) => {
  const { events } = folder.manifest;
  const distinct = [...new Set(events)];
  const hasLiveEvent = events.some(isKnownEvent);

  const unknown = distinct
    .filter((event) => !isKnownEvent(event))
    .slice(0, MAX_UNKNOWN)
    .map((event): Problem => {
      const { isCertain, ...problem } = explainUnknown(event);
      return {
        ...problem,
        severity: isCertain && !hasLiveEvent ? "error" : "warning",
        place: inManifest(folder, event),
      };
    });

  const doubled = distinct.filter(isKnownEvent).flatMap((event): Problem[] => {
    const covering = events.filter((other) => other === event || other === familyOf(event));
    if (covering.length < 2) return [];
    const cause = covering.every((other) => other === event)
      ? "is listed twice"
      : `is also covered by ${code(familyOf(event))}`;
    return [
      {
        code: "duplicate-event",
        severity: "warning",
        summary: `It runs twice on ${code(event)}`,
        message: `${code(event)} ${cause}, so the handler runs twice each time. Keep only one in \`events\`.`,
        place: inManifest(folder, event),
      },
    ];
  });

  const manualReset = distinct.find((event) => event === "command:new" || event === "command:reset");
  if (!manualReset || listensTo(events, "session:auto-reset") || !resetsByItself(config.settings)) {
    return [...unknown, ...doubled];
  }
  const missesAutoReset: Problem = {
    code: "misses-auto-reset",
    severity: "info",
    summary: "It misses automatic resets",
    message: `Your \`session\` settings end sessions automatically, and that does not emit ${code(manualReset)}. Add \`session:auto-reset\` to \`events\` if the hook should run then too.`,
    place: inManifest(folder, manualReset),
  };
  return [...unknown, ...doubled, missesAutoReset];
};
