import { existsSync } from "node:fs";
import { familyOf } from "@/lib/event-filter";
import type { Fix, Problem } from "@/lib/problem";
import { FLAKY } from "@/lib/runs";
import { clockTime, code, counted } from "@/server/wording";
import { EVENT_FACTS } from "../event-facts";
import { listensTo } from "../events";
import { RELOAD } from "../ladder/stale";
import type { PastRun, RunHistory } from "../run-history";

/** The median of a hook's latest runs, on events that a reply waits for. */
export const SLOW_MS = 1000;
/** One run says little: the first may pay for imports and cold caches. */
const MIN_TIMED_RUNS = 3;
const STUCK_MS = 60_000;
const MAX_ERROR_LENGTH = 300;

export const RUN_CODES = ["stuck", "failing", "bootstrap-malformed", "silent", "slow"];

/** What the history shows of one hook that is on. */
export interface RunFacts {
  name: string;
  events: string[];
  /** Its latest runs of the code that the gateway has now, newest first. */
  runs: PastRun[];
  /** Its runs that have not ended, in a gateway that is still up. */
  unfinished: PastRun[];
  latestTraced: RunHistory["latestTraced"];
  /** From when each of its events should have run it. Null if that is not known. */
  dueSince: number | null;
  now: number;
}

type RunCheck = (facts: RunFacts) => Problem | null;

const SEE_RUNS: Fix = { label: "See runs", tab: "runs" };
const FOUND = { severity: "warning", step: "fired", fix: SEE_RUNS } as const;

/** The gateway waits for its own life cycle's handlers too, but no reply does. */
const holdsUpReply = (event: string) =>
  familyOf(event) !== "gateway" && EVENT_FACTS.some(({ name, awaited }) => awaited && name === event);

function quoted(text: string): string {
  const [line = ""] = text.trim().replaceAll("`", "'").split("\n");
  return code(line.length > MAX_ERROR_LENGTH ? `${line.slice(0, MAX_ERROR_LENGTH)}…` : line || "no message");
}

const failing: RunCheck = ({ runs }) => {
  const ended = runs.filter(({ outcome }) => outcome === "ok" || outcome === "error").slice(0, FLAKY.of);
  const errors = ended.filter(({ outcome }) => outcome === "error");
  const [latest] = errors;
  if (!latest) return null;
  const successes = ended.indexOf(latest);
  if (successes > 0 && (errors.length < FLAKY.errors || successes >= FLAKY.mendedAfter)) return null;

  const summary =
    errors.length === 1 ? "Its last run threw" : `${errors.length} of its last ${ended.length} runs threw`;
  const place = latest.errorPlace;
  return {
    ...FOUND,
    code: "failing",
    summary,
    message: `On ${code(latest.event)} at ${clockTime(latest.time)} the error was ${quoted(latest.error ?? "")}. The gateway goes on to the next hook; mend the cause, or catch it in the handler.`,
    ...(place && existsSync(place.file) && { place }),
  };
};

const slow: RunCheck = ({ runs }) => {
  const timed = runs.filter(({ event, durationMs }) => durationMs !== null && holdsUpReply(event));
  const sorted = timed.toSorted((a, b) => (a.durationMs ?? 0) - (b.durationMs ?? 0));
  const median = sorted[Math.floor((sorted.length - 1) / 2)];
  if (timed.length < MIN_TIMED_RUNS || !median?.durationMs || median.durationMs < SLOW_MS) return null;
  const seconds = `${(median.durationMs / 1000).toFixed(1)} s`;
  return {
    ...FOUND,
    code: "slow",
    summary: `Holds up replies by ${seconds}`,
    message: `The median of its last ${timed.length} runs is ${seconds}, and the gateway waits for ${code(median.event)} handlers before it replies. From ${SLOW_MS / 1000} s a hook counts as slow. Do less in the handler, or start the work without awaiting it.`,
  };
};

/** When a run that has not returned comes to count as stuck. */
export const stuckAt = ({ time, startMs = 0 }: PastRun) => time + startMs + STUCK_MS;

const stuck: RunCheck = ({ unfinished, now }) => {
  const overdue = unfinished.filter((run) => now >= stuckAt(run));
  const oldest = overdue.at(-1);
  if (!oldest) return null;
  const waiting = holdsUpReply(oldest.event) ? "the reply and the hooks after it" : "the hooks after it";
  return {
    ...FOUND,
    code: "stuck",
    summary: `${overdue.length === 1 ? "A run has" : `${overdue.length} runs have`} not returned since ${clockTime(oldest.time)}`,
    message: `Its run on ${code(oldest.event)} at ${clockTime(oldest.time)} has not returned after ${STUCK_MS / 1000} s, and ${waiting} wait for it. Give what it awaits a time limit.`,
  };
};

const silent: RunCheck = ({ name, events, latestTraced, dueSince }) => {
  if (dueSince === null) return null;
  const [latest] = [...latestTraced]
    .filter(([event, { time }]) => listensTo(events, event) && time > dueSince)
    .sort(([, a], [, b]) => b.time - a.time);
  if (!latest) return null;
  const [event, { time, hooks }] = latest;
  // It may be the run that has no name.
  if (hooks.includes(name) || hooks.includes(null)) return null;
  return {
    ...FOUND,
    code: "silent",
    summary: `Did not run on ${code(event)} at ${clockTime(time)}`,
    message: `${code(event)} came at ${clockTime(time)} and ran ${counted(hooks.length, "handler")}, but not this hook, which listens to it. Reload the gateway's hooks.`,
    fix: RELOAD,
  };
};

const malformedRecord: RunCheck = ({ runs }) => {
  const latest = runs.find(({ event, outcome }) => event === "agent:bootstrap" && outcome !== "running");
  const [fault, ...others] = latest?.files?.malformed ?? [];
  if (!latest || fault === undefined) return null;
  const records = others.length === 0 ? "a malformed record" : `${others.length + 1} malformed records`;
  return {
    ...FOUND,
    code: "bootstrap-malformed",
    summary: `Left ${records} in \`bootstrapFiles\``,
    message: `At ${clockTime(latest.time)} it left ${records} in \`bootstrapFiles\`: ${quoted(fault.replace(/\.$/, ""))}. Each must be an object with \`name\`, \`path\`, \`content\` and \`missing\`.`,
  };
};

/** Warnings only: a hook that runs badly still runs. */
export function runProblems(facts: RunFacts): Problem[] {
  return [stuck, failing, malformedRecord, silent, slow].flatMap((check) => check(facts) ?? []);
}
