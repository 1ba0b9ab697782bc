import { familyOf } from "./event-filter";
import type { EventFacts } from "./event-map";

export type Vocabulary = Pick<EventFacts, "name" | "when" | "fields">[];

export interface Suggestions {
  /** The end of the text that a choice replaces. */
  typed: string;
  options: { label: string; detail?: string; info?: string }[];
}

const EVENT_FIELDS = [
  { label: "type", detail: "string", info: "The event's family, such as command" },
  { label: "action", detail: "string", info: "The rest of its name, such as new" },
  { label: "sessionKey", detail: "string", info: "The session that it belongs to" },
  { label: "context", detail: "object", info: "What this kind of event carries" },
  { label: "timestamp", detail: "Date", info: "When it was emitted" },
  { label: "messages", detail: "string[]", info: "Push a reply here. Only some events deliver it" },
];

/** In a flow list, a block list, or a string of names with commas. */
const IN_EVENT_LIST = /\bevents["']?\s*:(\s*\[[^\]]*|[ \t]*(\n[ \t]*-[^\n]*)+|[ \t]+["']?([\w:-]+,[ \t]*)*)$/;

const plain = (text: string) => text.replaceAll("`", "");
const familiesOf = (events: Vocabulary) => [...new Set(events.map(({ name }) => familyOf(name)))];
const namesOf = (events: Vocabulary) => events.map(({ name, when }) => ({ label: name, info: plain(when) }));

/** `before` is the text up to the cursor, here and below. */
export function completeDocument(before: string, all: Vocabulary): Suggestions | null {
  const [typed = ""] = /[a-z][\w:-]*$/.exec(before) ?? [];
  if (!IN_EVENT_LIST.test(before.slice(0, before.length - typed.length))) return null;
  if (typed === "" && /[\w:-]["']$/.test(before)) return null;
  const families = familiesOf(all).map((label) => ({ label, info: `Every ${label} event` }));
  return { typed, options: [...namesOf(all), ...families] };
}

function contextFields(events: Vocabulary): Suggestions["options"] {
  const fields = new Map(events.flatMap(({ fields }) => fields).map((field) => [field.name, field]));
  return [...fields.values()].map(({ name, type, note, optional }) => {
    const having = events.filter((event) => event.fields.some((field) => field.name === name));
    const only = having.length < events.length ? `. Only on ${having.map((it) => it.name).join(", ")}` : "";
    const short = type.length > 20 ? (type.endsWith("[]") ? "object[]" : "object") : type;
    return { label: name, detail: optional ? `${short}, optional` : short, info: plain(note) + only };
  });
}

export function completeHandler(before: string, all: Vocabulary, listensTo: string[]): Suggestions | null {
  const heard = all.filter(({ name }) => listensTo.includes(name) || listensTo.includes(familyOf(name)));
  const events = heard.length > 0 ? heard : all;

  const [, owner, field = ""] = /\b(event|evt|context|ctx)\??\.(\w*)$/.exec(before) ?? [];
  if (owner) return { typed: field, options: owner.startsWith("e") ? EVENT_FIELDS : contextFields(events) };

  const [quoted, compared, typed = ""] =
    /(?:\b(type|action)\s*[!=]==?\s*)?["'`]([\w:-]*)$/.exec(before) ?? [];
  if (compared === "type") return { typed, options: familiesOf(events).map((label) => ({ label })) };
  if (compared === "action")
    return { typed, options: namesOf(events).map((it) => ({ ...it, label: it.label.replace(/^\w+:/, "") })) };
  // Most strings are prose, so a list opens only for one that begins as an event's name does.
  const looksLikeName = quoted && typed.length > 1 && all.some(({ name }) => name.startsWith(typed));
  return looksLikeName ? { typed, options: namesOf(all) } : null;
}
