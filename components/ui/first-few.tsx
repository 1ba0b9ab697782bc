import { useState, type ReactNode } from "react";

interface Options<Item> {
  limit: number;
  /** Those that are shown however far down they are. */
  always?: (item: Item) => boolean;
}

/** The start of a list that can run to hundreds, and a button for the rest. A short list has no button. */
export function useFirstFew<Item>(
  items: Item[],
  { limit, always }: Options<Item>,
): [shown: Item[], more: ReactNode] {
  const [showsAll, setShowsAll] = useState(false);
  const few = items.filter((item, index) => index < limit || always?.(item));
  const hidden = items.length - few.length;
  // The button would take the room of a single item.
  if (hidden <= 1) return [items, null];
  return [
    showsAll ? items : few,
    <button
      key="more"
      type="button"
      aria-expanded={showsAll}
      onClick={() => setShowsAll(!showsAll)}
      className="rounded-xs py-0.5 text-xs leading-5 text-muted underline underline-offset-2 hover:text-ink"
    >
      {showsAll ? "Show fewer" : `Show ${hidden.toLocaleString("en")} more`}
    </button>,
  ];
}
