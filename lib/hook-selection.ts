/** Select mode, with nothing selected. */
export const NO_SELECTION = "none";

const BITS_PER_DIGIT = 4;

/** FNV-1a. It only has to tell one list of hooks from the next. */
function fingerprint(ids: string[]): string {
  const bytes = new TextEncoder().encode(JSON.stringify(ids));
  return bytes.reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193) >>> 0, 0x811c9dc5).toString(36);
}

/** One bit for each of `all`, since 500 names would not fit in an address. */
export function packSelection(selected: ReadonlySet<string>, all: string[]): string {
  const ids = all.toSorted();
  const digits = Array.from({ length: Math.ceil(ids.length / BITS_PER_DIGIT) }, (_, index) =>
    ids
      .slice(index * BITS_PER_DIGIT, (index + 1) * BITS_PER_DIGIT)
      .reduce((digit, id, bit) => digit | (Number(selected.has(id)) << bit), 0)
      .toString(16),
  );
  return selected.size === 0 ? NO_SELECTION : `${fingerprint(ids)}.${digits.join("")}`;
}

/** Empty if hooks have come or gone since it was packed: its bits would then name the wrong ones. */
export function unpackSelection(packed: string, all: string[]): Set<string> {
  const ids = all.toSorted();
  const [print, digits = ""] = packed.split(".");
  if (print !== fingerprint(ids)) return new Set();
  return new Set(
    ids.filter(
      (_, index) => (parseInt(digits.charAt(index / BITS_PER_DIGIT), 16) >> (index % BITS_PER_DIGIT)) & 1,
    ),
  );
}

/** The ids from `anchor` to `id`, either way round. Just `id` if the anchor is no longer shown. */
export function rangeOf(shown: string[], anchor: string | null, id: string): string[] {
  const [from, to] = [anchor === null ? -1 : shown.indexOf(anchor), shown.indexOf(id)];
  return from < 0 ? [id] : shown.slice(Math.min(from, to), Math.max(from, to) + 1);
}
