import { expect, test } from "vitest";
import { addArrivals, catchUp, MAX_ARRIVALS, mergeFeed, NO_ARRIVALS, rowsOf } from "./feed";

const row = (id, { revision = id, second = id, ...rest } = {}) => ({
  id,
  revision,
  time: new Date(second * 1000).toISOString(),
  ...rest,
});
const page = (events, nextCursor = null) => ({
  events,
  nextCursor,
  revision: Math.max(0, ...events.map((e) => e.revision)),
});
const matches = (event) => !event.unwanted;
const add = (arrivals, events, pages = []) => addArrivals(arrivals, events, rowsOf(pages), matches);
const arrived = (...events) => add(NO_ARRIVALS, events);
const merge = (pages, arrivals, held = null) => mergeFeed(pages, arrivals, held, matches);
const ids = ({ rows }) => rows.map((event) => event.id);

test("rows that arrive out of order take their place in time", () => {
  const feed = merge([page([row(2, { second: 20 }), row(1)])], arrived(row(3, { second: 30 }), row(4)));
  expect(ids(feed)).toEqual([3, 2, 4, 1]);
});

test("the higher revision wins, whichever side has it", () => {
  const arrivals = arrived(row(1, { revision: 9 }), row(1, { revision: 3 }), row(2));
  const { rows } = merge([page([row(2, { revision: 8 }), row(1)])], arrivals);
  expect(rows.map((event) => event.revision)).toEqual([8, 9]);
});

test("a held list updates its rows and makes new ones wait", () => {
  const held = arrived(row(2));
  const feed = merge([page([row(1)])], add(held, [row(3), row(1, { revision: 4 })]), held);
  expect(feed).toEqual({ rows: [row(2), row(1, { revision: 4 })], waiting: 1 });
});

test("a row that stops matching leaves the list, but not while it is held", () => {
  const pages = [page([row(2), row(1)])];
  const ended = row(2, { revision: 3, unwanted: true });
  const arrivals = add(NO_ARRIVALS, [ended, row(4, { unwanted: true })], pages);
  expect(merge(pages, arrivals, NO_ARRIVALS)).toEqual({ rows: [ended, row(1)], waiting: 0 });
  expect(ids(merge(pages, arrivals))).toEqual([1]);
  expect(ids(merge(pages, arrivals, arrivals))).toEqual([1]);
});

test("a row takes the place of those that it replaces, held or not", () => {
  const pages = [page([row(2), row(1)])];
  const arrivals = add(NO_ARRIVALS, [row(3, { replaces: [2] })], pages);
  for (const held of [null, NO_ARRIVALS]) {
    expect(merge(pages, arrivals, held)).toEqual({ rows: [row(3, { replaces: [2] }), row(1)], waiting: 0 });
  }
});

test("a row older than the pages read is left for its own page", () => {
  const feed = merge([page([row(5), row(4)], "more")], arrived(row(6, { second: 1 })), NO_ARRIVALS);
  expect(feed).toEqual({ rows: [row(5), row(4)], waiting: 0 });
});

test("arrivals are bounded, say when they left something out, and still update a listed row", () => {
  const full = arrived(...Array.from({ length: MAX_ARRIVALS }, (_, id) => row(id + 10)));
  expect(full.incomplete).toBe(false);
  const over = add(full, [row(5000)]);
  expect([over.events.size, over.incomplete]).toEqual([MAX_ARRIVALS, true]);
  expect(add(over, [row(5001)])).toBe(over);
  expect(add(over, [row(1, { revision: 5002 })], [page([row(1)])]).events.get(1).revision).toBe(5002);
});

test("catching up adds what is new, or admits to a gap", () => {
  const first = page([row(3), row(2)], "more");
  expect(catchUp(NO_ARRIVALS, first, page([row(4), row(3)], "more"))).toEqual(arrived(row(4)));
  expect(catchUp(NO_ARRIVALS, first, page([row(9), row(8)], "more")).incomplete).toBe(true);
  expect(catchUp(NO_ARRIVALS, first, page([row(1)])).incomplete).toBe(true);
});
