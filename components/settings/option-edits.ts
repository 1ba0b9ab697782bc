import JSON5 from "json5";
import type { Json, Options } from "@/lib/settings";

/** By key. `undefined` is an option that is not there, and `base` what was stored when editing began. */
export type OptionEdits = ReadonlyMap<string, { value: Json | undefined; base: Json | undefined }>;

export type Parsed = { value: Json } | { error: string };

export function same(a: Json | undefined, b: Json | undefined): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

/** A key may be any text, `constructor` included. */
export function optionAt(options: Options, key: string): Json | undefined {
  return Object.hasOwn(options, key) ? options[key] : undefined;
}

export function withEdit(
  edits: OptionEdits,
  stored: Options,
  key: string,
  value: Json | undefined,
): OptionEdits {
  const next = new Map(edits);
  const now = optionAt(stored, key);
  if (same(value, now)) next.delete(key);
  else next.set(key, { base: now, ...edits.get(key), value });
  return next;
}

export function layOver(stored: Options, edits: OptionEdits) {
  const options = new Map(Object.entries(stored));
  const set = new Map<string, Json>();
  const remove: string[] = [];
  /** Edited here, and changed in the file since. */
  const overtaken: string[] = [];
  for (const [key, { value, base }] of edits) {
    const now = optionAt(stored, key);
    if (same(value, now)) continue;
    if (!same(base, now)) overtaken.push(key);
    if (value === undefined) {
      options.delete(key);
      remove.push(key);
    } else {
      options.set(key, value);
      set.set(key, value);
    }
  }
  return { options: Object.fromEntries(options), set: Object.fromEntries(set), remove, overtaken };
}

export function parseJson5(text: string): Parsed {
  try {
    return { value: JSON5.parse<Json>(text, refuseNonFinite) };
  } catch (error) {
    const { message } = error as Error;
    return { error: message.replace(/^JSON5: (.*) at (\d+):(\d+)$/s, "Line $2, column $3: $1.") };
  }
}

/** On their way to the server they would turn into `null`. */
function refuseNonFinite(_key: string, value: unknown) {
  if (typeof value === "number" && !Number.isFinite(value))
    throw new Error(`\`${value}\` cannot be saved. Use a finite number.`);
  return value;
}

/** Why a key cannot be among the free-form options, if it cannot. */
export function whyReserved(key: string, formKeys: readonly string[]): string | null {
  if (key === "enabled") return "`enabled` is not an option. Use the hook's switch.";
  if (key === "env") return "`env` is not an option. Use Environment, below.";
  return formKeys.includes(key) ? `\`${key}\` is set in the form above.` : null;
}
