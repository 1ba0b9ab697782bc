import clsx from "clsx";
import { useState, type KeyboardEvent, type PointerEvent } from "react";
import { shortTime } from "@/lib/local-time";
import { count } from "@/lib/text";
import type { Histogram, TimelineFilter } from "@/lib/timeline";
import type { Span } from "./search-params";
import { useHistogram } from "./use-histogram";

/** Buckets by index. `anchor` is where it began. */
interface Brush {
  anchor: number;
  head: number;
}

interface HistogramProps {
  filter: TimelineFilter;
  span: Span | null;
  buckets: number;
  paused: boolean;
  /** `to` is null for a range that reaches the present, and so stays live. */
  onRange: (from: Date, to: Date | null) => void;
}

function totalOf(buckets: Histogram["buckets"]): string {
  const sum = (key: "count" | "failed") => buckets.reduce((total, bucket) => total + bucket[key], 0);
  const failed = sum("failed");
  return count(sum("count"), "event") + (failed > 0 ? `, ${failed.toLocaleString("en")} failed` : "");
}

export function EventHistogram({ filter, span, buckets: wanted, paused, onRange }: HistogramProps) {
  const [brush, setBrush] = useState<Brush | null>(null);
  const [pressed, setPressed] = useState(false);
  const { data, error } = useHistogram(filter, span, wanted, paused || pressed);
  if (!data) {
    return (
      <div className="card grid h-19.5 place-items-center text-xs text-muted">
        {error && "The histogram could not be read."}
      </div>
    );
  }

  const { from, bucketMs, buckets } = data;
  const last = buckets.length - 1;
  const clamp = (index: number) => Math.max(0, Math.min(last, index));
  const timeAt = (index: number) => Math.min(from + index * bucketMs, filter.to ?? Infinity);
  const label = (index: number) =>
    index > last && filter.to === undefined ? "now" : shortTime(timeAt(index), bucketMs);
  const endsOf = ({ anchor, head }: Brush) => [Math.min(anchor, head), Math.max(anchor, head) + 1] as const;
  const [start, end] = brush ? endsOf(brush) : [0, last + 1];
  const total = totalOf(buckets.slice(start, end));
  const reading = `${label(start)} to ${label(end)}: ${total}`;

  function release() {
    setBrush(null);
    setPressed(false);
  }

  function apply() {
    const live = end > last && filter.to === undefined;
    if (brush) onRange(new Date(timeAt(start)), live ? null : new Date(timeAt(end)));
    release();
  }

  function moveTo(index: number, extend: boolean) {
    const head = clamp(index);
    setBrush({ anchor: extend ? (brush?.anchor ?? last) : head, head });
  }

  function indexAt({ clientX, currentTarget }: PointerEvent) {
    const { left, width } = currentTarget.getBoundingClientRect();
    return Math.floor(((clientX - left) / width) * buckets.length);
  }

  function onKeyDown(keyboard: KeyboardEvent) {
    const head = brush?.head ?? last;
    const moves: Record<string, number | undefined> = {
      ArrowLeft: head - 1,
      ArrowDown: head - 1,
      ArrowRight: head + 1,
      ArrowUp: head + 1,
      PageDown: head - 10,
      PageUp: head + 10,
      Home: 0,
      End: last,
    };
    const target = moves[keyboard.key];
    if (keyboard.altKey || keyboard.metaKey) return;
    if (target !== undefined) moveTo(target, keyboard.shiftKey);
    else if (keyboard.key === "Enter" && brush) apply();
    else if (keyboard.key === "Escape" && brush) release();
    else return;
    if (target !== undefined) setPressed(true);
    keyboard.preventDefault();
  }

  return (
    <div className="card relative h-19.5 px-3.5 pt-2.5">
      <div
        role="slider"
        tabIndex={0}
        aria-label="Events over time"
        aria-describedby="histogram-keys"
        aria-valuemin={0}
        aria-valuemax={last}
        aria-valuenow={brush?.head ?? last}
        aria-valuetext={reading}
        onKeyDown={onKeyDown}
        onBlur={release}
        onPointerDown={(pointer) => {
          if (pointer.button !== 0) return;
          pointer.currentTarget.setPointerCapture(pointer.pointerId);
          moveTo(indexAt(pointer), false);
          setPressed(true);
        }}
        onPointerMove={(pointer) => moveTo(indexAt(pointer), pressed && pointer.buttons === 1)}
        onPointerUp={() => pressed && apply()}
        onPointerLeave={release}
        className="peer relative h-11 cursor-crosshair touch-pan-y rounded-xs select-none"
      >
        {brush && (
          <div
            className="absolute -inset-y-0.5 rounded-xs bg-accent/12 inset-ring inset-ring-accent/50"
            style={{ left: percent(start, buckets.length), width: percent(end - start, buckets.length) }}
          />
        )}
        <Bars buckets={buckets} />
      </div>
      <p
        aria-hidden
        className="mt-1 flex justify-between gap-3 text-xs whitespace-nowrap text-muted tabular-nums"
      >
        <span className={clsx(brush && "max-sm:hidden")}>{label(0)}</span>
        <span className={clsx("truncate", brush && "text-ink")}>{brush ? reading : total}</span>
        <span className={clsx(brush && "max-sm:hidden")}>{label(last + 1)}</span>
      </p>
      <p
        id="histogram-keys"
        className="absolute -top-2.5 left-3 hidden rounded-md border bg-card px-1.5 text-xs text-muted peer-focus-visible:block"
      >
        Arrows move, Shift selects, Enter zooms in
      </p>
    </div>
  );
}

const percent = (part: number, whole: number) => `${(100 * part) / whole}%`;

/** Failures are a bar's foot, and a dot below it, so that they show without their colour. */
function Bars({ buckets }: Pick<Histogram, "buckets">) {
  const tallest = Math.max(1, ...buckets.map((bucket) => bucket.count));
  return (
    <div className="relative flex h-full items-end pb-1.5">
      {buckets.map(({ count, failed }, index) => (
        <div
          key={index}
          className={clsx(
            "relative mx-px flex flex-1 items-end rounded-t-xs",
            count > 0 ? "min-h-0.75 bg-accent/70" : "min-h-px bg-line",
          )}
          style={{ height: percent(count, tallest) }}
        >
          {failed > 0 && (
            <div
              className="min-h-0.5 w-full bg-bad after:absolute after:inset-x-0 after:-bottom-1.25 after:mx-auto after:size-0.75 after:rounded-full after:bg-bad"
              style={{ height: percent(failed, count) }}
            />
          )}
        </div>
      ))}
    </div>
  );
}
