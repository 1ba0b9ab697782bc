import fc from "fast-check";
import { Failure } from "@/server/errors";

/** Seeded, and quick unless `PROPERTY_RUNS` asks for more. */
export const runs = (quick: number) => ({
  seed: 20260906,
  numRuns: Number(process.env.PROPERTY_RUNS ?? quick),
});

const SIGNS = [..."{}[](),:;\"'`\\/*#$&|<>=!?-. \t\n\r\0\uFEFF\u2028\u00A0\ud83d메，“"];
const WORDS = [
  "\r\n",
  "//",
  "/*",
  "null",
  "true",
  "__proto__",
  "constructor",
  "toString",
  "1e999",
  "\\u00",
  "${A}",
];

/** A sample with a few slips: a stretch deleted, doubled or replaced by a sign or one of `words`. */
export function damaged(samples: string[], words: string[] = []): fc.Arbitrary<string> {
  const piece = fc.oneof(
    ...[[""], SIGNS, [...WORDS, ...words]].map((it) => fc.constantFrom(...it)),
    fc.constant(null),
  );
  const slip = fc.tuple(fc.noBias(fc.nat(9999)), fc.constantFrom(0, 0, 1, 2, 8, 30, "word" as const), piece);
  return fc.tuple(fc.constantFrom(...samples), fc.array(slip, { maxLength: 3 })).map(([sample, slips]) =>
    slips.reduce((text, [place, length, inserted]) => {
      const words = [...text.matchAll(/\w+/g)];
      const word = length === "word" ? words[place % words.length] : undefined;
      const start = word?.index ?? place % (text.length + 1);
      const end = start + (length === "word" ? (word?.[0].length ?? 0) : length);
      return text.slice(0, start) + (inserted ?? text.slice(start, end).repeat(2)) + text.slice(end);
    }, sample),
  );
}

/** Undefined for a Failure, which is an answer. Any other error is a bug, and is thrown on. */
export function unlessRefused<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof Failure) return undefined;
    throw error;
  }
}
