import { useEffect, useState } from "react";

/** As long as `--animate-fade`. */
const FLASH_MS = 1200;

/**
 * Tints its positioned parent whenever `time` moves on. Times come with the report, which runs renew at
 * most twice a second, so a flood of events costs no more than a trickle.
 */
export function Flash({ time = 0 }: { time?: number }) {
  const [shown, setShown] = useState(time);
  // Ended by the clock: off screen an animation does not start, and would play when scrolled to.
  useEffect(() => {
    const end = setTimeout(() => setShown(time), FLASH_MS);
    return () => clearTimeout(end);
  }, [time]);

  if (time <= shown) return null;
  return (
    <span
      key={time}
      className="pointer-events-none absolute inset-0 rounded-[inherit] bg-accent/10 opacity-0 inset-ring inset-ring-accent motion-safe:animate-fade"
    />
  );
}
