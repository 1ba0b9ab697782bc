import * as z from "zod";
import type { Json } from "@/lib/settings";
import { mapFields } from "@/server/workbench/json-text";
import type { Entry } from "../model";

type Input = Record<string, Json>;

export function fillPrompt(prompt: string, input: Input): string {
  const json = JSON.stringify(input);
  return prompt.includes("$ARGUMENTS")
    ? prompt.replaceAll("$ARGUMENTS", () => json)
    : `${prompt}\n\nARGUMENTS: ${json}`;
}

export function valueAt(input: Json, dottedPath: string): Json | undefined {
  let value: Json | undefined = input;
  for (const key of dottedPath.split("."))
    value = typeof value === "object" && value !== null ? new Map(Object.entries(value)).get(key) : undefined;
  return value;
}

/** An MCP tool's arguments, where `${tool_input.file_path}` stands for that field of the input. */
export function fillToolInput({ handler }: Entry, input: Input): Input {
  const given = z.record(z.string(), z.json()).catch({}).parse(handler.input);
  return mapFields(given, (text) =>
    text.replace(/\$\{([\w.]+)\}/g, (_, path: string) => {
      const value = valueAt(input, path) ?? "";
      return typeof value === "string" ? value : JSON.stringify(value);
    }),
  );
}
