import JSON5 from "json5";
import { parseJson } from "@/server/json";
import { memoizeParser } from "@/server/memo";
import type { JsonValue } from "./print";

export type JsonObject = Record<string, JsonValue>;

/** A key, or an index into a list. */
export type Step = string | number;

/** Callers share the value, so none may change it. Most texts are plain JSON, which Node reads many times faster. */
export const parseValue = memoizeParser((text) => (parseJson(text) ?? JSON5.parse(text)) as JsonValue);

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function memberOf(value: JsonValue | undefined, key: string): JsonValue | undefined {
  return isObject(value) && Object.hasOwn(value, key) ? value[key] : undefined;
}

function childOf(value: JsonValue | undefined, step: Step): JsonValue | undefined {
  return typeof step === "string" ? memberOf(value, step) : Array.isArray(value) ? value[step] : undefined;
}

export function valueAt(value: JsonValue | undefined, path: Step[]): JsonValue | undefined {
  return path.reduce<JsonValue | undefined>(childOf, value);
}

export function keysOf(...values: (JsonValue | undefined)[]): string[] {
  return [...new Set(values.filter(isObject).flatMap((value) => Object.keys(value)))];
}
