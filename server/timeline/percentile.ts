/** By nearest rank, so it is always a value that was measured. */
export function percentile(values: ArrayLike<number>, share: number): number | null {
  return new Float64Array(values).sort()[Math.ceil(values.length * share) - 1] ?? null;
}
