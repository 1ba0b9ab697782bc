/** Plain text, with each occurrence of `search` marked. */
export function Marked({ search, children }: { search: string; children: string }) {
  if (!search) return children;
  const literal = search
    .normalize()
    .replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")
    .replace(/\s+/g, "\\s+");
  return children
    .normalize()
    .split(new RegExp(`(${literal})`, "i"))
    .map((part, index) =>
      index % 2 === 0 ? (
        part
      ) : (
        <mark key={index} className="rounded-xs bg-warning/25 text-ink">
          {part}
        </mark>
      ),
    );
}
