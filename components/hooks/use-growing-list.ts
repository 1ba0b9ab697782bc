import { startTransition, useEffect, useState } from "react";

/** A list up to this long is drawn whole. */
const SHORT = 48;
/** Fills a laptop's screen, and the rows of one to four columns. */
const BATCH = 12;

/** The list that was drawn last. The way back to it restores the scroll position, which needs its height. */
let last = { view: "", count: BATCH };

/**
 * The start of a long list, which grows as its end nears the screen. A card that was drawn stays, and so keeps
 * its focus and its pending switch. Another `view` starts afresh.
 */
export function useGrowingList<Item>(items: Item[], view: string, total: number) {
  const [drawn, setDrawn] = useState(() => (last.view === view ? last : { view, count: BATCH }));
  if (drawn.view !== view) setDrawn({ view, count: BATCH });
  useEffect(() => void (last = drawn), [drawn]);

  const [end, setEnd] = useState<Element | null>(null);
  useEffect(() => {
    if (!end) return;
    const observer = new IntersectionObserver(
      (entries) => {
        if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
        startTransition(() =>
          setDrawn((now) => (now === drawn ? { ...now, count: now.count + BATCH } : now)),
        );
      },
      // A keyboard can move the page by a whole screen at once.
      { rootMargin: "0px 0px 100% 0px" },
    );
    observer.observe(end);
    return () => observer.disconnect();
  }, [end, drawn]);

  return {
    drawn: total <= SHORT ? items : items.slice(0, drawn.count),
    /** For an element that follows the list while some of it is not drawn. */
    endRef: setEnd,
    drawAll: () => startTransition(() => setDrawn({ view, count: Infinity })),
  };
}
