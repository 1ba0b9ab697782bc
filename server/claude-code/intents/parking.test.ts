import fc from "fast-check";
import { expect, it } from "vitest";
import { isStrictJson } from "@/server/changes/json5/strict";
import type { ParkedStore } from "../parked";
import { hooksIn, type HookSpec } from "./hooks-in";
import { park, unpark } from "./parking";
import { differsOnlyBy, withHook, withHookReplaced, withoutHooks } from "./settings-text";

const RUNS = { seed: 6, numRuns: 40 };

const event = fc.constantFrom("Stop", "PreToolUse", "SessionStart");
const group = fc.record(
  { matcher: fc.constantFrom("Bash", "Edit|Write"), note: fc.constant("메모") },
  { requiredKeys: [] },
);
const handler = fc.record(
  {
    type: fc.constant("command"),
    command: fc.constantFrom("a", 'say "b"', "c 안녕", "d"),
    timeout: fc.constantFrom(5, 9),
  },
  { requiredKeys: ["type", "command"] },
);
const spec = fc.record({ event, group, handler }).map((it) => JSON.parse(JSON.stringify(it)) as HookSpec);
const groups = fc.array(
  fc.tuple(group, fc.array(handler, { maxLength: 3 })).map(([head, hooks]) => ({ ...head, hooks })),
  { maxLength: 3 },
);
const layout = fc.constantFrom<(value: unknown) => string>(
  (value) => `${JSON.stringify(value, null, 2)}\n`,
  (value) => JSON.stringify(value),
  (value) => `\uFEFF${JSON.stringify(value, null, "\t").replaceAll("\n", "\r\n")}`,
  (value) =>
    JSON.stringify(value, null, 4).replace(
      /\{\s+("type"[^}]*?)\s+\}/g,
      (_, inside: string) => `{ ${inside.replace(/\n\s*/g, " ")} }`,
    ),
  (value) => JSON.stringify(value, null, 1).replace(/\},\n\s*\{/g, "} ,\n\n{"),
);
const file = fc
  .tuple(fc.dictionary(event, groups, { minKeys: 1 }), fc.boolean(), layout)
  .map(([hooks, isAlone, print]) => print(isAlone ? { hooks } : { model: "opus", hooks, env: { A: "1" } }))
  .filter((text) => hooksIn(text).length > 0);

function pick<Item>(items: Item[], seed: number): Item {
  const item = items[seed % items.length];
  if (item === undefined) throw new Error("Nothing to pick from");
  return item;
}

function expectSameStyle(before: string, after: string) {
  expect(isStrictJson(after)).toBe(true);
  expect(after.startsWith("\uFEFF")).toBe(before.startsWith("\uFEFF"));
  if (before.includes("\r\n")) expect(after).not.toMatch(/(?<!\r)\n/);
  if (!before.includes("\n")) expect(after).not.toContain("\n");
}

it("gives back the same bytes after hooks are switched off and on in any order", () => {
  fc.assert(
    fc.property(
      file,
      fc.array(fc.tuple(fc.boolean(), fc.nat()), { minLength: 4, maxLength: 14 }),
      (original, flips) => {
        const store: ParkedStore = { format: 1, hooks: [], originals: {} };
        let text = original;
        for (const [index, [wantsOn, seed]] of flips.entries()) {
          const [before, live] = [text, hooksIn(text)];
          if (live.length === 0 || (wantsOn && store.hooks.length > 0)) {
            const hook = pick(store.hooks, seed);
            text = unpark(store, text, [hook]);
            expect(differsOnlyBy([before, text], { added: [hook] })).toBe(true);
          } else {
            const hook = pick(live, seed);
            text = park(store, "file", text, [{ ...hook, id: String(index) }]);
            expect(differsOnlyBy([before, text], { removed: [hook] })).toBe(true);
          }
          expectSameStyle(original, text);
        }
        for (const hook of [...store.hooks]) text = unpark(store, text, [hook]);
        expect(text).toBe(original);
      },
    ),
    RUNS,
  );
});

it("changes no other hook or key when one is added, replaced, removed or put back among other edits", () => {
  fc.assert(
    fc.property(file, spec, spec, fc.nat(), fc.nat(), (original, added, next, first, second) => {
      const store: ParkedStore = { format: 1, hooks: [], originals: {} };
      const parked = pick(hooksIn(original), first);
      const start = withHook(original, added);
      expect(differsOnlyBy([original, start], { added: [added] })).toBe(true);

      const old = pick(hooksIn(start), second);
      const removed = withoutHooks(start, [old.path]);
      expect(differsOnlyBy([start, removed], { removed: [old] })).toBe(true);
      const replaced = withHookReplaced(start, old, next);
      expect(differsOnlyBy([start, replaced], { removed: [old], added: [next] })).toBe(true);

      park(store, "file", original, [{ ...parked, id: "parked" }]);
      const restored = unpark(store, replaced, store.hooks);
      expect(differsOnlyBy([replaced, restored], { added: [parked] })).toBe(true);
      for (const text of [start, removed, replaced, restored]) expectSameStyle(original, text);
    }),
    RUNS,
  );
});

it("tells a change to another hook or key from the one that is meant", () => {
  const hook = { event: "Stop", group: {}, handler: { command: "a" } };
  const text = withHook('{"model":"opus"}', hook);
  expect(differsOnlyBy(['{"model":"opus"}', text], { added: [hook] })).toBe(true);
  expect(differsOnlyBy(['{"model":"haiku"}', text], { added: [hook] })).toBe(false);
  expect(differsOnlyBy(['{"model":"opus"}', withHook(text, hook)], { added: [hook] })).toBe(false);
});

it("puts many hooks back into a file that has been replaced", () => {
  const store: ParkedStore = { format: 1, hooks: [], originals: {} };
  const hooks = Array.from({ length: 30 }, (_, index) => ({ command: `echo ${index}` }));
  const text = JSON.stringify({ hooks: { Stop: [{ hooks }], PreToolUse: [{ matcher: "Bash", hooks }] } });
  const added = hooksIn(text).map((hook, index) => ({ ...hook, id: String(index) }));
  park(store, "file", text, added);
  const replaced = '{"hooks":{"Stop":[{"hooks":[{"command":"new"}]}]}}';
  expect(differsOnlyBy([replaced, unpark(store, replaced, store.hooks)], { added })).toBe(true);
});
