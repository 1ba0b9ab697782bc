import { describe, expect, test } from "vitest";
import { EVENT_FACTS } from "./event-facts";
import { explainEvent, mapEvents } from "./event-map";
import { EVENTS } from "./events";
import { runOrder } from "./ladder/run-order";

const hook = (name, events, rest = {}) => ({
  id: name,
  name,
  events: events.map((event) => ({ name: event, known: true })),
  verdict: "running",
  reason: "",
  ...rest,
});

const OFF = { verdict: "off", reason: "Disabled in openclaw.json" };

/** The gateway holds the hooks that are running, and then `others`. */
function standing(hooks, others = []) {
  const held = hooks
    .filter(({ verdict }) => verdict === "running")
    .map(({ name, events }) => ({ hook: name, events: events.map((event) => event.name) }));
  return { hooks, runOrder: (event) => runOrder(null, [...held, ...others], event) };
}

const seen = (event, channel, count = 1) => ({ event, channel, count, lastTime: 1 });
const mapped = (event, from, counts = []) =>
  mapEvents(from, counts).events.find(({ name }) => name === event);

test("every event is described once, and no field twice", () => {
  expect(EVENT_FACTS.map(({ name }) => name).sort()).toEqual(EVENTS.toSorted());
  for (const { name, fields } of EVENT_FACTS)
    expect(new Set(fields.map((field) => field.name)).size, name).toBe(fields.length);
});

describe("listeners", () => {
  test("those that run come in their order, and the others say why not", () => {
    const hooks = [
      hook("off", ["command"], OFF),
      hook("own", ["command:new"]),
      hook("family", ["command"]),
      hook("late", ["command:new"], { verdict: "will-load" }),
      hook("elsewhere", ["message:sent"]),
    ];
    const { listeners } = mapped("command:new", standing(hooks, [{ hook: null, events: ["command:new"] }]));
    expect(listeners.map(({ id, name, idle }) => [id, name, idle])).toEqual([
      ["family", "family", null],
      ["own", "own", null],
      [null, "unknown", null],
      ["off", "off", OFF.reason],
      ["late", "late", "The gateway has not loaded it for this event"],
    ]);
  });

  test("with no readable config the events are still mapped and counted", () => {
    const unreadable = { hooks: [], runOrder: () => expect.unreachable() };
    const counts = [
      seen("command:new", "irc", 1),
      seen("command:new", "slack", 9),
      seen("custom:thing", null),
    ];
    expect(mapped("command:new", unreadable, counts)).toMatchObject({
      listeners: [],
      seen: [{ channel: "slack" }, { channel: "irc" }],
    });
  });
});

describe("gaps", () => {
  const ARRIVALS = [seen("message:received", "telegram"), seen("message:received", "webchat")];
  const gaps = (event, hooks, counts) => mapped(event, standing(hooks), counts).gaps;

  test("a channel on which messages arrive and none is sent is a warning if a hook listens", () => {
    const counts = [...ARRIVALS, seen("message:sent", "webchat")];
    const listening = [hook("a", ["message:sent"])];
    expect(gaps("message:sent", listening, counts)).toEqual([
      {
        channels: ["telegram"],
        severity: "warning",
        text: expect.stringContaining("Never seen on Telegram"),
      },
    ]);
    expect(gaps("message:sent", [hook("a", ["message"], OFF)], counts)).toMatchObject([{ severity: "info" }]);
    expect(gaps("message:sent", listening, [...counts, seen("message:sent", "telegram")])).toEqual([]);
  });

  test("a client that never emits `command:new` is noted, even if it is the only one", () => {
    const counts = [seen("message:received", "webchat")];
    const listening = [hook("a", ["command:new"])];
    expect(gaps("command:new", listening, counts)).toMatchObject([
      { channels: ["webchat"], severity: "info" },
    ]);
    expect(gaps("command:new", [], counts)).toEqual([]);
    const [viaApi] = gaps("command:new", listening, [...counts, seen("command:new", "gateway")]);
    expect(viaApi.text).toContain("Requests through the API name no channel");
  });

  test("once sessions are reset automatically, hooks on typed resets alone are named", () => {
    const hooks = [
      hook("typed", ["command:new", "command:reset"]),
      hook("both", ["command:new", "session"]),
      hook("command-logger", ["command"]),
      hook("off", ["command:new"], OFF),
    ];
    expect(gaps("session:auto-reset", hooks, [])).toEqual([]);
    expect(gaps("session:auto-reset", hooks, [seen("session:auto-reset", null)])).toMatchObject([
      { severity: "warning", text: expect.stringContaining("automatically. `typed` runs only") },
    ]);
  });

  test("many hooks make a short sentence", () => {
    const hooks = Array.from({ length: 500 }, (_, index) => hook(`h${index}`, ["command:new"]));
    const [{ text }] = gaps("session:auto-reset", hooks, [seen("session:auto-reset", null)]);
    expect(text).toContain("`h0`, `h1`, `h2` and 497 others run only");
  });
});

describe("a row of the timeline", () => {
  const NOW = standing([hook("a", ["command:new"]), hook("b", ["command", "command:new"])]);
  const ran = (name, outcome = "ok") => ({ hook: name, outcome });
  const explain = (row, from = NOW) =>
    explainEvent(from, { event: "command:new", traced: true, context: {}, runs: [], ...row });

  test.each([
    [[ran("a")], /not loaded for this event then\. It is due to run/],
    [[ran("a", "running")], /has not had its turn/],
    [[ran("a"), ran(null)], /cannot be told whether it ran/],
  ])("says once why a listener is absent from %j", (runs, reason) => {
    expect(explain({ runs }).idle).toEqual([{ id: "b", name: "b", reason: expect.stringMatching(reason) }]);
  });

  test("blames no hook unless it was traced", () => {
    expect(explain({ traced: false }).idle).toEqual([]);
  });

  test("does not credit a shadowed folder with its namesake's run", () => {
    const shadowed = hook("a", ["command:new"], {
      id: "a~2",
      verdict: "shadowed",
      reason: "Another has its name",
    });
    const { idle } = explain({ runs: [ran("a")] }, standing([hook("a", ["command:new"]), shadowed]));
    expect(idle).toMatchObject([{ id: "a~2", reason: expect.stringContaining("As of now: Shadowed") }]);
  });

  test.each([
    ["command:new", "telegram", true],
    ["command:new", "webchat", false],
    ["command:reset", "gateway:sessions.reset", false],
    ["command:stop", "telegram", false],
    ["custom:thing", "telegram", undefined],
  ])("replies to %s from %s are delivered: %s", (event, commandSource, delivered) => {
    expect(explain({ event, context: { commandSource } }).replies?.delivered).toBe(delivered);
  });
});
