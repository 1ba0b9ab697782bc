import { familyOf } from "@/lib/event-filter";
import type { Problem } from "@/lib/problem";
import { code, codeList, nearest } from "@/server/wording";
import { EVENTS, FAMILIES, isKnownEvent, PLUGIN_EVENTS } from "../events";
import { NEWEST, type Rules } from "../releases/rules";

export interface UnknownEvent extends Pick<Problem, "code" | "summary" | "message"> {
  /** What to write in its place, where that is plain. */
  meant: string[];
  /** False for a name that a plugin of the user's own might emit. */
  isCertain: boolean;
}

/** Names from other programs' hooks, in the form that `typedNameOf` gives. */
const TOOL_EVENTS = new Map([
  ["pre_tool_use", "before_tool_call"],
  ["post_tool_use", "after_tool_call"],
  ["tool_call", "before_tool_call"],
  ["tool_result", "after_tool_call"],
]);

function typedNameOf(event: string): string {
  const name = event
    .replace(/[:.-]/g, "_")
    .replace(/(?<=[a-z])[A-Z]/g, "_$&")
    .toLowerCase();
  return TOOL_EVENTS.get(name) ?? name;
}

/** `all` is set when the name stands for several events at once, rather than for one of them. */
function likelyEvents(written: string): { events: string[]; all?: boolean } {
  const given = written.toLowerCase();
  if (given.includes(","))
    return {
      events: given
        .split(",")
        .map((it) => it.trim())
        .filter(isKnownEvent),
      all: true,
    };
  if (given === "*") return { events: FAMILIES, all: true };
  const stem = given.replace(/[:.]?\*$/, "");
  if (isKnownEvent(stem)) return { events: [stem] };

  const byPart = (part: string) =>
    EVENTS.filter((event) => event.startsWith(part) || `${event}:`.includes(`:${part}:`));
  const whole = byPart(stem.replace(/^\//, ""));
  const bySpelling = nearest(given, [...EVENTS, ...FAMILIES]);
  if (whole.length > 0 || bySpelling) return { events: whole.length > 0 ? whole : [bySpelling ?? ""] };
  return { events: FAMILIES.includes(familyOf(stem)) ? byPart(stem.slice(stem.indexOf(":") + 1)) : [] };
}

export function explainAbsent(event: string, { release }: Rules): UnknownEvent {
  return {
    code: "later-event",
    summary: `This release never emits ${code(event)}`,
    message: `OpenClaw ${release} never emits ${code(event)}, though ${NEWEST.release} does. Update OpenClaw, or use another event.`,
    meant: [],
    isCertain: true,
  };
}

export function explainUnknown(event: string): UnknownEvent {
  if (event === "[object Object]") {
    const message =
      'An item of `events` is an object, not a name. Write it as `"command:new"`, in quotes and with no space after the colon.';
    return {
      code: "unknown-event",
      summary: "An event is not written as a name",
      message,
      meant: [],
      isCertain: true,
    };
  }
  const typedName = typedNameOf(event);
  const { events: likely, all } = PLUGIN_EVENTS.has(event) ? { events: [], all: false } : likelyEvents(event);
  if (likely.length === 0 && PLUGIN_EVENTS.has(typedName)) {
    const relative = PLUGIN_EVENTS.get(typedName);
    const plugin = `a plugin that calls ${code(`api.on("${typedName}")`)}`;
    const fix = relative ? `Use ${code(relative)}, or write ${plugin}` : `Write ${plugin} instead`;
    return {
      code: "plugin-only-event",
      summary: `${code(event)} is for plugins only`,
      message: `${code(event)} is a plugin-only event, which never reaches a \`HOOK.md\` hook. ${fix}.`,
      meant: relative ? [relative] : [],
      isCertain: true,
    };
  }
  const family = EVENTS.filter((known) => familyOf(known) === familyOf(event));
  const fix =
    likely.length > 0
      ? `Did you mean ${codeList(likely, all ? "and" : "or")}?`
      : `Unless a plugin emits it, use ${codeList(family.length > 0 ? family : FAMILIES, "or")}.`;
  return {
    code: "unknown-event",
    summary: `${code(event)} is not an event`,
    message: `OpenClaw never emits ${code(event)}. ${fix}`,
    meant: all || likely.length === 1 ? likely : [],
    isCertain: likely.length > 0 || family.length > 0,
  };
}
