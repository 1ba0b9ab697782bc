import { MAX_DEPTH, MAX_VALUES } from "./limits";

export type Fields = Readonly<Record<string, unknown>>;

export const isFields = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const isList = (value: unknown): value is unknown[] => Array.isArray(value);

export const fieldsIn = (value: unknown): Fields => (isFields(value) ? value : {});

export const KINDS = {
  string: "text",
  number: "a number",
  boolean: "true or false",
  list: "a list",
  object: "an object",
  null: "null",
} as const;
export type Kind = keyof typeof KINDS;

export function kindOf(value: unknown): Kind {
  if (value === null || value === undefined) return "null";
  const type = typeof value;
  if (type === "string" || type === "number" || type === "boolean") return type;
  return isList(value) ? "list" : "object";
}

/** How a document is past Hookscope's limits, if it is. It walks level by level, so no depth overflows the stack. */
export function excessOf(value: unknown): string | undefined {
  const beyond = (what: string) => `The file has more than ${what}, which is the most that Hookscope reads.`;
  let level = [value];
  let count = 0;
  for (let depth = 0; level.length > 0; depth++) {
    if (depth > MAX_DEPTH) return beyond(`${MAX_DEPTH} levels`);
    level = level.flatMap((item): unknown[] => (isFields(item) || isList(item) ? Object.values(item) : []));
    count += level.length;
    if (count > MAX_VALUES) return beyond(`${MAX_VALUES} values`);
  }
  return undefined;
}
