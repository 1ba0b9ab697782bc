import { distance } from "fastest-levenshtein";

export const code = (text: string) => `\`${text}\``;

/** "`a`, `b` and `c`". Intl.ListFormat takes 25 ms to load, which every command would pay. */
export function codeList(items: readonly string[], joint: "and" | "or" = "and"): string {
  const quoted = items.map(code);
  return [quoted.slice(0, -1).join(", "), ...quoted.slice(-1)].filter(Boolean).join(` ${joint} `);
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** A few by name, or many by their number. */
export function someOf(names: readonly string[], noun: string): string {
  return names.length > 3 ? counted(names.length, noun) : codeList(names);
}

/** The candidate that `given` is most likely a slip for, if any is close enough. */
export function nearest(given: string, candidates: readonly string[]): string | undefined {
  const fold = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  const word = fold(given);
  const [best] = candidates
    .map((candidate) => ({ candidate, slips: distance(word, fold(candidate)) }))
    .sort((a, b) => a.slips - b.slips);
  return best && best.slips <= Math.min(3, Math.round(word.length / 4)) ? best.candidate : undefined;
}

/** A sentence to append, with its leading space, or nothing. */
export function didYouMean(given: string, candidates: readonly string[]): string {
  const likely = nearest(given, candidates);
  return likely === undefined ? "" : ` Did you mean ${code(likely)}?`;
}

/** "09:14" for today, else "2026-03-02 09:14", in this machine's time zone. */
export function clockTime(time: number): string {
  const date = new Date(time);
  const local = new Date(time - date.getTimezoneOffset() * 60_000).toISOString();
  const clock = local.slice(11, 16);
  return date.toDateString() === new Date().toDateString() ? clock : `${local.slice(0, 10)} ${clock}`;
}
