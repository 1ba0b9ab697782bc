import type { Handler, Registration, Source } from "./internals";

/** False only where it is certain that the source did not register this function. */
export type Evidence = (source: Source, handler: Handler) => boolean;

/**
 * The loader goes through `sources` in order, and for each one that it loads registers one function for all of
 * its events. This gives, for each registration, the index of every source that owns it in some reading that
 * explains the whole list. With no such reading, it gives null.
 */
export function align(sources: Source[], registrations: Registration[], allows: Evidence): number[][] | null {
  /** Where the source's registrations would end if they began at `start`. */
  function endOf(source: Source, start: number): number | undefined {
    const events = source.metadata?.events ?? [];
    const handler = registrations[start]?.handler;
    const isAt = (event: string, offset: number) => {
      const registration = registrations[start + offset];
      return registration?.event === event && registration.handler === handler;
    };
    const fits = handler && events.length > 0 && events.every(isAt) && allows(source, handler);
    return fits ? start + events.length : undefined;
  }

  const reached = new Set([0]);
  const spans = sources.map((source, index) => {
    const own = [...reached].flatMap((start) => {
      const end = endOf(source, start);
      return end === undefined ? [] : [{ index, start, end }];
    });
    for (const { end } of own) reached.add(end);
    return own;
  });
  if (!reached.has(registrations.length)) return null;

  const owners = registrations.map(() => new Set<number>());
  const finishable = new Set([registrations.length]);
  for (const own of spans.reverse()) {
    for (const { index, start, end } of own.filter((span) => finishable.has(span.end))) {
      finishable.add(start);
      for (let slot = start; slot < end; slot++) owners[slot]?.add(index);
    }
  }
  return owners.map((indexes) => [...indexes].reverse());
}
