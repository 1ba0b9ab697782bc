import type { Mark } from "./schema";
import type { Happening, Sighting } from "./sighting";

/** How far from a traced throw its line may be logged, on a busy machine. */
export const THROW_REACH_MS = 1000;

/** This near, a throw and a logged error are one even if they were masked or worded differently. */
export const SAME_MOMENT_MS = 25;

/** Each source cuts a long error at its own length. */
const COMPARED_LENGTH = 200;

/** What the recorder puts in place of a message that an error quotes. A log has the message itself. */
const HIDDEN_TEXT = "[message text]";

export interface Throw {
  time: number;
  error: string;
}

export function throwsOf(happening: Happening): Throw[] {
  const traced = happening.find((sighting) => sighting.traced);
  return (traced?.runs ?? []).flatMap(({ outcome, startMs = 0, durationMs, error }) =>
    traced && outcome === "error" && typeof durationMs === "number"
      ? [{ time: Math.round(traced.time + startMs + durationMs), error: error ?? "" }]
      : [],
  );
}

/** Either text may have more than the other, such as the error's name or its cause. */
export function tellsOf(logged: Sighting, { time, error }: Throw): boolean {
  if (Math.abs(logged.time - time) > THROW_REACH_MS) return false;
  const text = logged.runs?.[0]?.error ?? "";
  if (error.includes(HIDDEN_TEXT)) {
    const opening = error.slice(0, error.indexOf(HIDDEN_TEXT)).replace(/^\w+: /, "");
    return text.includes(opening.slice(0, COMPARED_LENGTH));
  }
  return error.includes(text.slice(0, COMPARED_LENGTH)) || text.includes(error.slice(0, COMPARED_LENGTH));
}

/** Pairs a row's logged errors with its traced throws, one to one, and gives what is left of both. */
export function pairErrors(happening: Happening) {
  const free = throwsOf(happening);
  const loose: Sighting[] = [];
  const pairs = new Map<Sighting, Throw>();
  for (const logged of happening.filter(({ moment }) => moment === "during")) {
    const [own] = free.filter((thrown) => tellsOf(logged, thrown)).sort(byFitWith(logged));
    if (own) {
      free.splice(free.indexOf(own), 1);
      pairs.set(logged, own);
    } else loose.push(logged);
  }
  return { free, loose, pairs };
}

/** So that a log does not bring in the text that the trace withheld. */
export function withoutQuotes(happening: Happening): Happening {
  if (happening.length === 1) return happening;
  const { pairs } = pairErrors(happening);
  const [first, ...rest] = happening;
  const reworded = rest.map((sighting) => {
    const error = pairs.get(sighting)?.error;
    if (!error?.includes(HIDDEN_TEXT)) return sighting;
    return { ...sighting, runs: sighting.runs?.map((run) => ({ ...run, error })) };
  });
  return [first, ...reworded];
}

/** Whether `withoutQuotes` has replaced a logged error's own text. */
export function isReworded({ moment, runs }: Sighting): boolean {
  return moment === "during" && runs?.[0]?.error?.includes(HIDDEN_TEXT) === true;
}

/** The very same text comes first, and then the nearest in time. */
export function byFitWith(logged: Sighting) {
  const differs = ({ error }: Throw) => Number(error !== logged.runs?.[0]?.error);
  const distance = ({ time }: Throw) => Math.abs(time - logged.time);
  return (a: Throw, b: Throw) => differs(a) - differs(b) || distance(a) - distance(b) || a.time - b.time;
}

export function marksOf(happening: Happening): Mark[] {
  if (happening.every(({ moment, traced }) => moment === "start" && !traced)) return [];
  const { free, loose } = pairErrors(happening);
  const marks = free.map(({ time }): Mark => ({ role: "throw", time }));
  for (const sighting of happening) {
    const { moment, time } = sighting;
    if (moment === "end") marks.push({ role: "end", time });
    if (moment === "during") marks.push({ role: loose.includes(sighting) ? "loose" : "paired", time });
  }
  return marks;
}
