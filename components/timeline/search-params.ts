import {
  createLoader,
  createSerializer,
  parseAsBoolean,
  parseAsInteger,
  parseAsIsoDateTime,
  parseAsNativeArrayOf,
  parseAsString,
  parseAsStringLiteral,
  type inferParserType,
} from "nuqs/server";
import { outcome, rowKind, type Outcome, type TimelineFilter, type TimelinePage } from "@/lib/timeline";

export const MAX_SEARCH_LENGTH = 200;

const MINUTE = 60_000;

/** Spans that end now, and slide as time passes. */
export const SPANS = {
  "15m": { label: "Last 15 minutes", ms: 15 * MINUTE },
  "1h": { label: "Last hour", ms: 60 * MINUTE },
  "1d": { label: "Last day", ms: 24 * 60 * MINUTE },
  "7d": { label: "Last week", ms: 7 * 24 * 60 * MINUTE },
};

export type Span = keyof typeof SPANS;

export const SPAN_IDS = Object.keys(SPANS) as Span[];

const anyOf = parseAsNativeArrayOf(parseAsString);

export const filterParams = {
  q: parseAsString.withDefault(""),
  event: anyOf,
  hook: anyOf,
  agent: anyOf,
  channel: anyOf,
  session: anyOf,
  outcome: parseAsNativeArrayOf(parseAsStringLiteral(outcome.options)),
  kind: parseAsNativeArrayOf(parseAsStringLiteral(rowKind.options)),
  errors: parseAsBoolean.withDefault(false),
  /** Takes the place of `from` and `to`. */
  last: parseAsStringLiteral(SPAN_IDS),
  from: parseAsIsoDateTime,
  to: parseAsIsoDateTime,
};

export type FilterParams = inferParserType<typeof filterParams>;

/** `id` is the open row. */
export const timelineParams = { ...filterParams, id: parseAsInteger };

export const loadTimelineParams = createLoader(timelineParams);

const serialize = createSerializer(timelineParams);

type Some<Value> = Value | Value[] | null;

type TimelineLink = Partial<
  { id: number; q: string; errors: boolean; last: Span; outcome: Some<Outcome> } & Record<
    "event" | "hook" | "agent" | "channel" | "session",
    Some<string>
  >
>;

export function timelineUrl({ event, hook, agent, channel, session, outcome, ...rest }: TimelineLink = {}) {
  const list = (values: Some<string> | undefined) => [values ?? []].flat();
  return serialize("/timeline", {
    ...rest,
    event: list(event),
    hook: list(hook),
    agent: list(agent),
    channel: list(channel),
    session: list(session),
    outcome: [outcome ?? []].flat(),
  });
}

/** Leaves out a sliding span, so that it stays the same as time passes. `withSpan` adds that. */
export function toFilter(params: FilterParams): TimelineFilter {
  const set = <Value>(values: Value[]) => (values.length > 0 ? values : undefined);
  return {
    search: params.q.trim().slice(0, MAX_SEARCH_LENGTH) || undefined,
    errorsOnly: params.errors || undefined,
    events: set(params.event),
    hooks: set(params.hook),
    agents: set(params.agent),
    channels: set(params.channel),
    sessions: set(params.session),
    kinds: set(params.kind),
    outcomes: set(params.outcome),
    from: params.last ? undefined : params.from?.getTime(),
    to: params.last ? undefined : params.to?.getTime(),
  };
}

export function withSpan(filter: TimelineFilter, span: Span | null, now: number): TimelineFilter {
  return span ? { ...filter, from: now - SPANS[span].ms } : filter;
}

export const PAGING = { getNextPageParam: (page: TimelinePage) => page.nextCursor };
