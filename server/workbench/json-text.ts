import type { Json } from "@/lib/settings";

type Rewrite = (text: string) => string;

const isRecord = (value: Json | undefined): value is Record<string, Json> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

function mapTexts(value: Json, rewrite: Rewrite): Json {
  if (typeof value === "string") return rewrite(value);
  if (Array.isArray(value)) return value.map((member) => mapTexts(member, rewrite));
  return isRecord(value) ? mapFields(value, rewrite) : value;
}

/** A copy with every text rewritten, names of fields included. */
export function mapFields(fields: Record<string, Json>, rewrite: Rewrite): Record<string, Json> {
  return Object.fromEntries(
    Object.entries(fields).map(([key, value]) => [rewrite(key), mapTexts(value, rewrite)]),
  );
}

/** Never leaves half a surrogate pair. Mask first, as half a secret would no longer match. */
export function shorten(text: string, limit: number): string {
  return text.length <= limit ? text : `${text.slice(0, limit).replace(/[\ud800-\udbff]$/, "")}…`;
}
