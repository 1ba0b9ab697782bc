const UNITS = [
  { name: "d", seconds: 86_400 },
  { name: "h", seconds: 3600 },
  { name: "min", seconds: 60 },
];

/** "just now", "20 s ago", "2 min ago". A time ahead of the viewer's clock is "just now". */
export function timeAgo(time: number, now: number): string {
  const elapsed = (now - time) / 1000;
  const unit = UNITS.find(({ seconds }) => elapsed >= seconds);
  if (unit) return `${Math.floor(elapsed / unit.seconds)} ${unit.name} ago`;
  return elapsed < 10 ? "just now" : `${Math.floor(elapsed / 10) * 10} s ago`;
}

/** Never rounds to none or to all, unless it is so. */
export function formatShare(part: number, whole: number): string {
  const percent = whole === 0 ? 0 : (100 * part) / whole;
  if (percent > 0 && percent < 0.1) return "<0.1%";
  if (percent > 99.9 && percent < 100) return ">99.9%";
  return `${Number(percent.toFixed(1))}%`;
}
