/** One measured number. A suite gives the same works, in the same order, at every scale. */
export interface Figure {
  work: string;
  value: number;
  unit: "ms" | "µs" | "s" | "MB" | "%" | "×" | "lines/s" | "events" | "hooks" | "files";
  /** What the value is held to at full size. */
  mark?: { atMost: number } | { atLeast: number };
}

/** `scale` multiplies the size of the work: 1 for the marks, and 0.1 to show how cost grows. */
export type Suite = (scale: number) => Promise<Figure[]>;

export const quantile = (values: number[], share: number) =>
  values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1] ?? NaN;

export const median = (values: number[]) => quantile(values, 0.5);
export const p95 = (values: number[]) => quantile(values, 0.95);

/** The milliseconds that `work` takes. */
export async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The results of `times` calls, made one after another. */
export async function repeat<T>(times: number, work: (round: number) => T | Promise<T>): Promise<T[]> {
  const results: T[] = [];
  for (let round = 0; round < times; round++) results.push(await work(round));
  return results;
}
