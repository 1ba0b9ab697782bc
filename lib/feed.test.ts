import { expect, test } from "vitest";
import { addArrivals, catchUp, MAX_ARRIVALS, mergeFeed, NO_ARRIVALS } from "./feed";

const row = (id, { revision = id, second = id } = {}) => ({
  id,
  revision,
  time: new Date(second * 1000).toISOString(),
});
const page = (events, nextCursor = null) => ({
  events,
  nextCursor,
  revision: Math.max(0, ...events.map((e) => e.revision)),
});
const arrived = (...events) => addArrivals(NO_ARRIVALS, events);
const ids = ({ rows }) => rows.map((event) => event.id);

test("rows that arrive out of order take their place in time", () => {
  const feed = mergeFeed(
    [page([row(2, { second: 20 }), row(1)])],
    arrived(row(3, { second: 30 }), row(4)),
    null,
  );
  expect(ids(feed)).toEqual([3, 2, 4, 1]);
});

test("the higher revision wins, whichever side has it", () => {
  const arrivals = arrived(row(1, { revision: 9 }), row(1, { revision: 3 }), row(2));
  const { rows } = mergeFeed([page([row(2, { revision: 8 }), row(1)])], arrivals, null);
  expect(rows.map((event) => event.revision)).toEqual([8, 9]);
});

test("a held list updates its rows and makes new ones wait", () => {
  const feed = mergeFeed([page([row(1)])], arrived(row(2), row(3), row(1, { revision: 4 })), new Set([2]));
  expect(feed).toEqual({ rows: [row(2), row(1, { revision: 4 })], waiting: 1 });
});

test("a row older than the pages read is left for its own page", () => {
  const feed = mergeFeed([page([row(5), row(4)], "more")], arrived(row(6, { second: 1 })), new Set());
  expect(feed).toEqual({ rows: [row(5), row(4)], waiting: 0 });
});

test("arrivals are bounded, and say when they left something out", () => {
  const full = arrived(...Array.from({ length: MAX_ARRIVALS }, (_, id) => row(id)));
  expect(full.incomplete).toBe(false);
  const over = addArrivals(full, [row(MAX_ARRIVALS)]);
  expect([over.events.size, over.incomplete]).toEqual([MAX_ARRIVALS, true]);
});

test("catching up adds what is new, or admits to a gap", () => {
  const first = page([row(3), row(2)], "more");
  expect(catchUp(NO_ARRIVALS, first, page([row(4), row(3)], "more"))).toEqual(arrived(row(4)));
  expect(catchUp(NO_ARRIVALS, first, page([row(9), row(8)], "more")).incomplete).toBe(true);
  expect(catchUp(NO_ARRIVALS, first, page([row(1)])).incomplete).toBe(true);
});
