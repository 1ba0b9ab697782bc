import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { sourceOf } from "@/e2e/support/hook-host";
import { align } from "./align";
import { attribute } from "./attribute";

const hook = fc.record({
  events: fc.array(fc.constantFrom("command", "command:new"), { maxLength: 2 }),
  isLoaded: fc.boolean(),
  helper: fc.nat(2),
});
const HELPERS = [() => {}, () => {}, () => {}];

test("the candidates are exactly the owners in every choice of hooks that gives these registrations", () => {
  const check = (hooks) => {
    const slotsOf = (chosen) =>
      hooks.flatMap(({ events }, owner) => (chosen(owner) ? events.map((event) => ({ event, owner })) : []));
    const registrations = slotsOf((owner) => hooks[owner].isLoaded).map(({ event, owner }) => ({
      event,
      handler: HELPERS[hooks[owner].helper],
    }));
    const explains = (slots) =>
      slots.length === registrations.length &&
      slots.every(({ event, owner }, at) => {
        const first = registrations[slots.findIndex((slot) => slot.owner === owner)];
        return event === registrations[at].event && first.handler === registrations[at].handler;
      });
    const choices = Array.from({ length: 2 ** hooks.length }, (_, bits) => slotsOf((at) => (bits >> at) & 1));
    const readings = choices.filter(explains);
    const owners = registrations.map((_, at) =>
      [...new Set(readings.map((slots) => slots[at].owner))].sort(),
    );

    const sources = hooks.map(({ events }, at) => sourceOf({ name: `${at}`, events }));
    expect(align(sources, registrations, () => true)).toEqual(owners);
  };
  fc.assert(fc.property(fc.array(hook, { maxLength: 7, size: "max" }), check), { seed: 4, numRuns: 300 });
});

const [a, b] = ["a", "b"].map((name) => sourceOf({ name }));
const from = (kind, source) => ({ ...source, hook: { ...source.hook, source: `openclaw-${kind}` } });
const logger = from("bundled", sourceOf({ name: "command-logger", events: ["command"] }));
const switched = (entries) => ({ hooks: { internal: { entries } } });
const oneOf = (sources, declaredNames?) => ({
  registrations: [{ event: "command:new", handler: () => {} }],
  discovery: { sources, declaredNames },
});

test.each([
  ["is disabled", oneOf([a, b]), switched({ a: { enabled: false } })],
  ["is in the workspace and not enabled", oneOf([from("workspace", a), b]), {}],
  ["is off an allowlist", oneOf([a, b, logger], new Set(["b"])), {}],
])("a rival that %s is ruled out without the inspector", (_, generation, config) => {
  const inspect = vi.fn();
  expect(attribute(generation, config, inspect)).toEqual([[1]]);
  expect(inspect).not.toHaveBeenCalled();
});

test.each([
  ["may have been let in past the allowlist", oneOf([a, b], new Set(["b"])), {}],
  [
    "is a plugin's, which no entry disables",
    oneOf([from("plugin", a), b]),
    switched({ a: { enabled: false } }),
  ],
])("a rival that %s stays a candidate until the inspector rules it out", (_, generation, config) => {
  const unavailable = () => {
    throw new Error("No inspector.");
  };
  expect(attribute(generation, config, unavailable)).toEqual([[0, 1]]);
  expect(attribute(generation, config, () => (source) => source === b)).toEqual([[1]]);
});

test("registrations that no reading explains have no owner", () => {
  expect(attribute(oneOf([logger]), {}, vi.fn())).toEqual([[]]);
});
