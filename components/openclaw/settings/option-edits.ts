import JSON5 from "json5";
import { mergeLists } from "@/lib/merge";
import { MASK, type Json, type Options } from "@/lib/settings";

interface OptionEdit {
  /** `undefined` is an option that is not there. */
  value: Json | undefined;
  /** What was stored when editing began, or when the file's changes were last merged in. */
  base: Json | undefined;
  wasMerged?: boolean;
}

export type OptionEdits = ReadonlyMap<string, OptionEdit>;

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
  const earlier = edits.get(key);
  if (same(value, now)) next.delete(key);
  else next.set(key, { base: now, ...(earlier && caughtUp(earlier, now)), value });
  return next;
}

/** The edit with the file's own changes merged in, where they can be. */
function caughtUp(edit: OptionEdit, now: Json | undefined): OptionEdit {
  const value = same(edit.base, now) ? null : mergeLists(edit.base, edit.value, now);
  return value ? { value, base: now, wasMerged: true } : edit;
}

/** What text that was typed over `before` means, given that the option has become `now` meanwhile. */
export function typedOver(before: Json | undefined, typed: Json | undefined, now: Json | undefined) {
  return caughtUp({ base: before, value: typed }, now).value;
}

export function layOver(stored: Options, edits: OptionEdits) {
  const options = new Map(Object.entries(stored));
  const set = new Map<string, Json>();
  const remove: string[] = [];
  /** Edited here, and changed in the file since: those that keep both changes, and those that cannot. */
  const merged: string[] = [];
  const overtaken: string[] = [];
  for (const [key, edit] of edits) {
    const now = optionAt(stored, key);
    const { value, base, wasMerged } = caughtUp(edit, now);
    if (same(value, now)) continue;
    if (!same(base, now)) overtaken.push(key);
    else if (wasMerged) merged.push(key);
    if (value === undefined) {
      options.delete(key);
      remove.push(key);
    } else {
      options.set(key, value);
      set.set(key, value);
    }
  }
  return { options: Object.fromEntries(options), set: Object.fromEntries(set), remove, merged, overtaken };
}

const TOO_LONG = "too long for a number; store it as Text";

const isObject = (value: Json | undefined): value is Options =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Whether saving would write a number that has lost digits. What is as stored keeps its bytes in the file. */
function losesDigits(value: Json, stored?: Json): boolean {
  if (same(value, stored)) return false;
  if (Array.isArray(value)) {
    const kept = Array.isArray(stored) ? stored : [];
    return value.some((item) => losesDigits(item) && !kept.some((it) => same(it, item)));
  }
  if (isObject(value)) {
    const kept = isObject(stored) ? stored : {};
    return Object.entries(value).some(([key, item]) => losesDigits(item, optionAt(kept, key)));
  }
  return typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER;
}

export function parseNumber(text: string, stored?: Json): Parsed {
  const value = Number(text);
  if (text.trim() === "" || !Number.isFinite(value)) return { error: "Type a number." };
  return losesDigits(value) && text !== JSON.stringify(stored)
    ? { error: `This is ${TOO_LONG}.` }
    : { value };
}

export function parseJson5(text: string, stored: Json | undefined): Parsed {
  try {
    const value = JSON5.parse<Json>(text, refuseNonFinite);
    return losesDigits(value, stored) ? { error: `A value here is ${TOO_LONG}, in quotes.` } : { value };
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

/** Where a field does not show what the file holds. */
export function caveatsOf(text: string, stored: Json | undefined): string[] {
  return [
    text.includes(MASK) && `\`${MASK}\` keeps the secret that is stored there.`,
    losesDigits(stored ?? null) &&
      "A long number is shown rounded. The file keeps its digits unless you edit it.",
  ].filter((caveat) => caveat !== false);
}

/** Why a key cannot be among the free-form options, if it cannot. */
export function whyReserved(key: string, formKeys: readonly string[]): string | null {
  if (key === "enabled") return "`enabled` is not an option. Use the hook's switch.";
  if (key === "env") return "`env` is not an option. Use Environment, below.";
  return formKeys.includes(key) ? `\`${key}\` is set in the form above.` : null;
}
