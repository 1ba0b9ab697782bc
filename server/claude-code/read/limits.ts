import { excessOf } from "@/server/excess";
import type { Flaw } from "../model";

/** Claude Code's own limit for a settings file. */
export const MAX_FILE_BYTES = 2 * 1024 * 1024;

// Hookscope's limits.
const MAX_VALUES = 50_000;
export const MAX_HOOKS_IN_FILE = 2000;
export const MAX_FLAWS_IN_FILE = 200;
export const MAX_FRONTMATTER_LENGTH = 64_000;
/** In one `skills`, `commands` or `agents` folder, with the folders inside it. */
export const MAX_FOLDER_ITEMS = 5000;

/** Claude Code may well load such a file, so nothing is said of what it does. */
export const pastLimit = (limit: string): Flaw => ({
  cause: "limit",
  message: `The file has more than ${limit}, which is the most that Hookscope reads. Whether its hooks load is unknown.`,
  jsonPath: [],
});

export function excessFlaw(value: unknown): Flaw | undefined {
  const limit = excessOf(value, MAX_VALUES);
  return limit === undefined ? undefined : pastLimit(limit);
}
