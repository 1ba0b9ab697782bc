import { readFileSync } from "node:fs";
import * as z from "zod";
import { parseValue } from "@/server/changes/json5/values";
import { errnoOf, messageOf } from "@/server/errors";
import { stat } from "@/server/files";
import { ConfigError, pastLimit } from "./error";

export const MAX_CONFIG_BYTES = 2 * 1024 * 1024;

export function readConfigText(file: string): string {
  const stats = stat(file);
  if (stats && !stats.isFile())
    throw new ConfigError("config-unreadable", "A config file must be a regular file.", { file });
  if (stats && stats.size > MAX_CONFIG_BYTES) throw pastLimit("The config is over 2 MiB", file);
  try {
    return readFileSync(file, "utf8");
  } catch (error) {
    const message = `The config cannot be read (${String(errnoOf(error))}). Check its owner and permissions.`;
    throw new ConfigError("config-unreadable", message, { file });
  }
}

export const json5Cause = (error: unknown) => messageOf(error).replace(/^JSON5: | at \d+:\d+$/g, "");

const syntaxError = z.object({ lineNumber: z.number(), columnNumber: z.number() });

function fixFor(cause: string, text: string): string {
  if (/[\0\uFFFD]/.test(cause) || text.includes("\0")) return "The file is not UTF-8 text; save it as UTF-8.";
  if (!text.trim()) return "The file is empty; write `{}` in it.";
  if (/'[“”‘’，：｛｝]'/.test(cause)) return "That is a typographic or full-width sign; type the plain one.";
  return "Look for a missing comma, quote or bracket there or just before.";
}

export function parseConfigText(file: string, text: string): unknown {
  try {
    return parseValue(text);
  } catch (error) {
    const { lineNumber, columnNumber } = syntaxError.parse(error);
    const cause = json5Cause(error);
    throw new ConfigError(
      "config-syntax",
      `The config is not valid JSON5: ${cause} at line ${lineNumber}, column ${columnNumber}. ${fixFor(cause, text)}`,
      { file, line: lineNumber },
    );
  }
}
