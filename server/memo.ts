/**
 * Keeps the answers of a pure function for the `limit` texts that it was last asked about.
 * Callers share each answer, so none may change it.
 */
export function memoize<Result>(limit: number, work: (text: string) => Result): (text: string) => Result {
  const known = new Map<string, { result: Result }>();
  return (text) => {
    const entry = known.get(text) ?? { result: work(text) };
    // A map lists its keys in the order in which they were set.
    known.delete(text);
    known.set(text, entry);
    if (known.size > limit) known.delete(known.keys().next().value ?? text);
    return entry.result;
  };
}

const [MIN_DOCUMENT, MAX_DOCUMENT] = [8_000, 256_000];

/**
 * `memoize` for a parser, as one change parses the same few documents many times. A short one is quick to parse, and
 * would push the others out. What a very long one parses to is too large to keep.
 */
export function memoizeParser<Result>(parse: (text: string) => Result): (text: string) => Result {
  const remembered = memoize(4, parse);
  return (text) =>
    text.length >= MIN_DOCUMENT && text.length <= MAX_DOCUMENT ? remembered(text) : parse(text);
}

/** Does the work when its result is first asked for. */
export function once<Result>(work: () => Result): () => Result {
  let known: { result: Result } | undefined;
  return () => (known ??= { result: work() }).result;
}
