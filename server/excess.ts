export const MAX_DEPTH = 100;

/** Which limit a parsed value is past, if any. It walks level by level, so no depth overflows the stack. */
export function excessOf(value: unknown, maxValues = Infinity): string | undefined {
  let level = [value];
  let count = 0;
  for (let depth = 0; level.length > 0; depth++) {
    if (depth > MAX_DEPTH) return `${MAX_DEPTH} levels`;
    level = level.flatMap((item): unknown[] => (typeof item === "object" && item ? Object.values(item) : []));
    count += level.length;
    if (count > maxValues) return `${maxValues} values`;
  }
  return undefined;
}
