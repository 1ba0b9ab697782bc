import { familyOf } from "@/lib/event-filter";
import { TYPED_HOOKS } from "./plugins/typed-table";
import type { Rules } from "./releases/rules";

export const EVENTS = [
  "command:new",
  "command:reset",
  "command:stop",
  "session:auto-reset",
  "session:patch",
  "session:compact:before",
  "session:compact:after",
  "agent:bootstrap",
  "gateway:startup",
  "gateway:shutdown",
  "gateway:pre-restart",
  "message:received",
  "message:transcribed",
  "message:preprocessed",
  "message:sent",
];

export const FAMILIES = [...new Set(EVENTS.map(familyOf))];

export const isKnownEvent = (event: string) => EVENTS.includes(event) || FAMILIES.includes(event);

export const isEmitted = (event: string, { absentEvents }: Rules) =>
  isKnownEvent(event) && !absentEvents.includes(event);

export const listensTo = (subscriptions: string[], event: string) =>
  subscriptions.includes(event) || subscriptions.includes(familyOf(event));

/** Typed hooks, which only a plugin's `api.on` receives. Some have a near relative among the events above. */
export const PLUGIN_EVENTS = new Map(
  [...TYPED_HOOKS].map(([name, { relative }]) => [name, relative ?? null]),
);
