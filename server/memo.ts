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
