import type { Json } from "./settings";
import { count } from "./text";
import type { Omission, TimelineEvent } from "./timeline";

export interface ContextField {
  name: string;
  /** Undefined where nothing of it was recorded. */
  value?: Json;
  omission?: Omission;
  fields: ContextField[];
}

/** A context's fields, with those that were left out of it put back in their places. */
export function contextTree({ context, omitted }: Pick<TimelineEvent, "context" | "omitted">): ContextField {
  const root = fieldOf("", context);
  for (const [path, omission] of Object.entries(omitted)) {
    const field = path.split(".").filter(Boolean).reduce(fieldWithin, root);
    field.omission = omission;
    // A list keeps a null in the place of a member that was left out.
    if (field.value === null) field.value = undefined;
  }
  return root;
}

function fieldOf(name: string, value: Json): ContextField {
  const members = typeof value === "object" && value !== null ? Object.entries(value) : [];
  return { name, value, fields: members.map(([name, member]) => fieldOf(name, member)) };
}

function fieldWithin(parent: ContextField, name: string): ContextField {
  const field = parent.fields.find((field) => field.name === name) ?? { name, fields: [] };
  if (!parent.fields.includes(field)) parent.fields.push(field);
  return field;
}

export function describeOmission({ why, length }: Omission, value: Json | undefined): string {
  if (why === "never") return "never recorded";
  if (why === "text")
    return length === undefined ? "not recorded" : `not recorded, ${count(length, "character")}`;
  if (value === undefined) return "too large to record";
  return length === undefined
    ? "cut short"
    : `cut from ${count(length, Array.isArray(value) ? "item" : "character")}`;
}
