import assert from "node:assert/strict";
import { createTRPCClient, httpLink, type TRPCClient } from "@trpc/client";
import type { RunningConsole } from "@/e2e/support/console";
import type { AppRouter } from "@/server/api/router";
import { p95, timed, type Figure } from "./figure";
import { casesFor, hasError, HOOKS, type Case } from "./history-cases";

const ROUNDS = 20;
const PAGE_ROWS = 200;
const MARK = { atMost: 50 };

type Api = TRPCClient<AppRouter>;

/** By the name of its work, a request that throws if the answer is wrong. */
type Queries = [string, () => Promise<void>][];

async function signIn({ url, signInUrl }: RunningConsole): Promise<Api> {
  const { headers } = await fetch(signInUrl, { redirect: "manual" });
  const cookie = headers.get("set-cookie")?.split(";")[0];
  const link = httpLink({ url: `${url}/api/trpc`, headers: { cookie }, methodOverride: "POST" });
  return createTRPCClient<AppRouter>({ links: [link] });
}

function answerTo(size: number, [name, { filter, holds }]: [string, Case]) {
  const held: number[] = [];
  for (let n = 0; n < size; n++) if (holds(n)) held.push(n);
  const newest = held
    .slice(-PAGE_ROWS)
    .map((n) => `m${n}`)
    .reverse();
  return { name, filter, newest, totals: [held.length, held.filter(hasError).length] };
}

function pageAndHistogram(api: Api, { name, filter, newest, totals }: ReturnType<typeof answerTo>): Queries {
  async function page() {
    const { events } = await api.timeline.page.query({ ...filter, limit: PAGE_ROWS });
    assert.deepEqual(
      events.map(({ context }) => context.messageId),
      newest,
      `The page of ${name} is wrong.`,
    );
  }
  async function histogram() {
    const { buckets } = await api.timeline.histogram.query(filter);
    const sum = (key: "count" | "failed") => buckets.reduce((total, bucket) => total + bucket[key], 0);
    assert.deepEqual([sum("count"), sum("failed")], totals, `The histogram of ${name} is wrong.`);
  }
  return [
    [`Page: ${name}`, page],
    [`Histogram: ${name}`, histogram],
  ];
}

function figuresBeside(api: Api, size: number): Queries {
  const runsOf = (hook: string, count: number) => async () =>
    assert.equal((await api.timeline.runStats.query({ hook })).count, count);
  async function eventMap() {
    const seen = (await api.events.map.query()).events.flatMap(({ seen }) => seen);
    assert.equal(
      seen.reduce((total, { count }) => total + count, 0),
      size,
    );
  }
  async function hookList() {
    const { hooks } = await api.hooks.report.query({});
    assert.equal(hooks.filter(({ runs }) => runs).length, HOOKS.length);
  }
  return [
    ["Hook list, with each one's latest runs", hookList],
    ["Facets", async () => assert.equal((await api.timeline.facets.query()).hooks.length, HOOKS.length)],
    ["Event map, with its counts", eventMap],
    ["Figures of a hook in 5% of rows", runsOf("hook-3", size / 20)],
    ["Figures of a hook in every row", runsOf("audit", size)],
  ];
}

/** A page nine tenths of the way back, reached by the cursor of the row before it. */
async function deepPages(api: Api, size: number, timeOf: (n: number) => number): Promise<Queries> {
  // A multiple of 4, and so on Telegram.
  const last = size / 10;
  const { nextCursor: cursor } = await api.timeline.page.query({ to: timeOf(last + 1), limit: 1 });
  const startsAt = (n: number, search?: string) => async () => {
    const { events } = await api.timeline.page.query({ search, cursor, limit: PAGE_ROWS });
    assert.deepEqual([events[0]?.context.messageId, events.length], [`m${n}`, PAGE_ROWS]);
  };
  return [
    ["Deep page: no filter", startsAt(last - 1)],
    ["Deep page: a word in 25%", startsAt(last - 4, "telegram")],
  ];
}

/** Asks a console whose history was filled with `size` events, at the times `timeOf` gives. */
export async function measureQueries(
  running: RunningConsole,
  size: number,
  timeOf: (n: number) => number,
): Promise<Figure[]> {
  // Before there is a connection, which the console would close while this takes its seconds.
  const answers = Object.entries(casesFor(size, timeOf)).map((each) => answerTo(size, each));
  const api = await signIn(running);
  const { events, bytes } = await api.history.usage.query();
  assert.equal(events, size);
  const queries = [
    ...answers.flatMap((answer) => pageAndHistogram(api, answer)),
    ...(await deepPages(api, size, timeOf)),
    ...figuresBeside(api, size),
  ].map(([work, ask]) => ({ work, ask, times: [] as number[] }));

  for (let round = 0; round < ROUNDS; round++)
    for (const { ask, times } of queries) times.push(await timed(ask));
  return [
    ...queries.map(({ work, times }): Figure => ({
      work: `${work}, p95`,
      value: p95(times),
      unit: "ms",
      mark: MARK,
    })),
    { work: "Slowest answer of all", value: Math.max(...queries.flatMap(({ times }) => times)), unit: "ms" },
    { work: "Size of the history", value: bytes / 1e6, unit: "MB" },
  ];
}
