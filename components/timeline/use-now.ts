import { useEffect, useState } from "react";

/** The time, renewed every `everyMs` unless that is null. */
export function useNow(everyMs: number | null): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    if (everyMs === null) return;
    const tick = () => setNow(Date.now());
    const [first, later] = [setTimeout(tick), setInterval(tick, everyMs)];
    return () => {
      clearTimeout(first);
      clearInterval(later);
    };
  }, [everyMs]);
  return now;
}
