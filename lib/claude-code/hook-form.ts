import type { Json } from "@/lib/settings";
import { eventFacts } from "./events";
import { FORM_FIELDS, type FieldKey } from "./form-fields";
import { fieldsOf, HANDLER_TYPES, HANDLERS, isHandlerType, type RawHandler, type Scope } from "./handlers";

/** A hook as its form opens it, with secrets masked and its command not wrapped for tracing. */
export interface StoredHook {
  scope: Scope;
  event: string;
  matcher: string;
  handler: RawHandler;
}

export interface OpenedHook extends StoredHook {
  /** Why it cannot be edited, and what can be done instead. */
  locked: string | null;
}

/** What has been typed. All else follows the file, so that a change from outside is not overwritten. */
export type FormEdits = Partial<Record<FieldKey | "event" | "matcher" | "type", string> & { scope: Scope }>;

export type HookForm = ReturnType<typeof readForm>;

const IGNORE_ON_FAILURE = ["Stop", "SubagentStop", "TaskCompleted", "TeammateIdle"];
const FIELD_KEYS = Object.keys(FORM_FIELDS) as FieldKey[];

/**
 * The hook that these edits make, and what the form offers for it. What is written in the file stays
 * on offer while its event does, valid or not: it is the user's to remove.
 */
export function readForm(stored: StoredHook, edits: FormEdits) {
  const event = edits.event ?? stored.event;
  const facts = eventFacts(event);
  const sameEvent = event === stored.event;

  const types = HANDLER_TYPES.filter(
    (type) => (facts?.types.includes(type) ?? true) || (sameEvent && type === stored.handler.type),
  );
  const type = types.find((offered) => offered === (edits.type ?? stored.handler.type)) ?? "command";

  const takesMatcher = facts?.matches !== null || (sameEvent && stored.matcher !== "");
  const matcher = takesMatcher ? (edits.matcher ?? stored.matcher) : "";

  const isValid: Partial<Record<FieldKey, boolean>> = {
    if: facts?.takesIf,
    onFailure: facts?.canBlock && !IGNORE_ON_FAILURE.includes(event),
    once: false,
  };
  const keys = FIELD_KEYS.filter(
    (key) => fieldsOf(type).includes(key) && (isValid[key] !== false || (sameEvent && key in stored.handler)),
  );

  const handler: Record<string, Json> = { type };
  const fields = keys.map((key) => {
    const { label, codec } = FORM_FIELDS[key];
    const value = stored.handler[key] as Json | undefined;
    const original = value === undefined ? "" : codec.show(value);
    const text = edits[key] ?? original;
    const read = text !== original && text.trim() !== "" ? codec.read.safeParse(text) : undefined;
    const next = text === original ? value : read?.data;
    if (next !== undefined) handler[key] = next;
    const required = HANDLERS[type].required.includes(key);
    return { key, label, text, required, edited: text !== original, fault: read?.error?.issues[0]?.message };
  });

  const scope = edits.scope ?? stored.scope;
  const missing = fields.find(({ required, text }) => required && text.trim() === "");
  const faulty = fields.find(({ fault }) => fault);
  const known = [
    ...(isHandlerType(stored.handler.type) ? fieldsOf(stored.handler.type) : []),
    "type",
    ...keys,
  ];
  const unknown = Object.entries(stored.handler).filter(([key]) => !known.includes(key)) as [string, Json][];
  return {
    scope,
    event,
    facts,
    types,
    type,
    takesMatcher,
    matcher,
    fields,
    handler: { ...handler, ...Object.fromEntries(unknown) },
    unknown,
    blocked: missing ? `Fill in “${missing.label}”.` : faulty && `${faulty.label}: ${faulty.fault}`,
    dirty:
      scope !== stored.scope ||
      !sameEvent ||
      matcher !== stored.matcher ||
      (edits.type !== undefined && type !== stored.handler.type) ||
      fields.some(({ edited }) => edited),
  };
}
