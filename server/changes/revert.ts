import { conflict, type Reversal } from "./revert/reversal";
import { revertDotenv } from "./revert/dotenv";
import { revertJson5 } from "./revert/json5";
import { revertText } from "./revert/text";

export type Format = "json5" | "dotenv" | "text";

/** A null text stands for no file. */
interface Request {
  file: string;
  format: Format;
  before: string | null;
  after: string | null;
  current: string | null;
  /** Names the leaves, or the variables, to leave as they are. */
  keep?: (path: string[]) => boolean;
}

const REVERTERS: Record<Format, (reversal: Reversal) => string> = {
  json5: revertJson5,
  dotenv: revertDotenv,
  text: revertText,
};

/** Takes the change from `before` to `after` back out of `current`, and keeps what has been edited since. */
export function revert({ file, format, before, after, current, keep }: Request): string | null {
  if (current === before || before === after) return current;
  if (current === after && (!keep || format === "text")) return before;
  if (current === null && after !== null) throw conflict(`${file} has been deleted`);
  if (current !== null && after === null && format === "text")
    throw conflict(`${file} has been created again`);

  const texts = { before: before ?? "", after: after ?? "", current: current ?? "" };
  const reverted = REVERTERS[format]({ file, ...texts, keep: keep ?? (() => false) });
  const isEmpty = (format === "json5" ? /^\s*(\{\s*\}\s*)?$/ : /^\s*$/).test(reverted);
  return before === null && isEmpty ? null : reverted;
}
