import type { LucideIcon } from "lucide-react";

/** The square before a name. An emoji takes the icon's place. */
export function IconTile({ emoji, icon: Icon }: { emoji?: string | null; icon: LucideIcon }) {
  return (
    <span
      aria-hidden
      className="grid size-9 shrink-0 place-items-center overflow-hidden rounded-lg bg-inset text-lg whitespace-nowrap"
    >
      {emoji ?? <Icon size={17} className="text-muted" />}
    </span>
  );
}
