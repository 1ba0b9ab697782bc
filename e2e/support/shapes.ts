import { factsOf } from "@/server/openclaw/event-facts";
import { sampleFor } from "@/server/openclaw/test-run/samples";

type Context = Record<string, unknown>;

const typeOf = (value: unknown) => (value === null ? "null" : Array.isArray(value) ? "array" : typeof value);

/** Each field at any depth, as `path: type`. A list's members share one path. */
function fieldsOf(value: unknown, at = ""): string[] {
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, member]) => {
    const path = Array.isArray(value) ? `${at}[]` : at ? `${at}.${key}` : key;
    return [`${path}: ${typeOf(member)}`, ...fieldsOf(member, path)];
  });
}

function allows(declared: string, value: unknown): boolean {
  if (declared.endsWith("[]")) return typeOf(value) === "array";
  if (/^(Record|\{)/.test(declared)) return typeOf(value) === "object";
  return declared.split(" | ").some((type) => type === typeOf(value) || type === JSON.stringify(value));
}

function undocumented(event: string, context: Context): string[] {
  const fields = factsOf(event)?.fields ?? [];
  const absent = fields.filter(({ name, optional }) => !optional && !(name in context));
  const strange = Object.entries(context).filter(
    ([key, value]) => !fields.some(({ name, type }) => name === key && allows(type, value)),
  );
  return [
    ...absent.map(({ name }) => `${name} is documented as always there`),
    ...strange.map(([key, value]) => `${key}: ${typeOf(value)} is not documented`),
  ];
}

/** How an event's sample and its documented fields differ from the contexts that a gateway emitted. */
export function shapeFaults(event: string, real: Context[]): string[] {
  const { input, supplied } = sampleFor(event, "main", "/state");
  const sample = { ...input.context, ...Object.fromEntries(supplied.map(({ name }) => [name, {}])) };
  const seen = new Set(real.flatMap((context) => fieldsOf(context)));
  const everywhere = Object.keys(real[0] ?? {}).filter((key) => real.every((context) => key in context));
  const faults = [
    ...fieldsOf(sample).flatMap((field) => (seen.has(field) ? [] : `${field} was never emitted`)),
    ...everywhere.flatMap((key) => (key in sample ? [] : `${key} is missing from the sample`)),
    ...[sample, ...real].flatMap((context) => undocumented(event, context)),
  ];
  return [...new Set(faults)].map((fault) => `${event}: ${fault}`);
}
