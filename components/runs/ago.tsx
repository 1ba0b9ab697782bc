import { useSyncExternalStore } from "react";
import { clockTime, fullDay } from "@/lib/local-time";
import { timeAgo } from "@/lib/run-text";

const TICK_MS = 5000;

// One timer serves every time on the page, and only those whose words change are drawn again.
const watchers = new Set<() => void>();
let timer: number | undefined;

function watchClock(notify: () => void) {
  if (watchers.size === 0) timer = window.setInterval(() => watchers.forEach((tick) => tick()), TICK_MS);
  watchers.add(notify);
  return () => {
    watchers.delete(notify);
    if (watchers.size === 0) clearInterval(timer);
  };
}

/** "2 min ago". It depends on the viewer's clock, so it is empty until hydrated. */
export function Ago({ time }: { time: number }) {
  const text = useSyncExternalStore(
    watchClock,
    () => timeAgo(time, Date.now()),
    () => null,
  );
  const iso = new Date(time).toISOString();
  return (
    <time
      dateTime={iso}
      // Only when asked for: with hundreds of cards, formatting dates is much of the work of an update.
      onPointerEnter={({ currentTarget }) => (currentTarget.title = `${fullDay(iso)} at ${clockTime(iso)}`)}
    >
      {text}
    </time>
  );
}
