import fc from "fast-check";
import { afterAll, expect, test, vi } from "vitest";
import { removeHomes } from "@/e2e/support/home";
import { hookFiles } from "@/e2e/support/layout";
import { randomInstall } from "@/e2e/support/random-install";
import { randomIntent } from "@/e2e/support/random-intent";
import { workbench } from "@/e2e/support/workbench";

afterAll(removeHomes);
vi.setConfig({ testTimeout: 600_000 });

const numRuns = Number(process.env.PROPERTY_RUNS ?? 25);
const FILES = [".openclaw/openclaw.json", ".openclaw/conf/hooks.json5", ".openclaw/.env"];

/** Hooks with names and keys of their own, in every selection state. */
const plainInstall = fc
  .record({
    enabled: fc.constantFrom(undefined, true, true),
    entries: fc.option(
      fc.dictionary(
        fc.constantFrom("a", "w", "k", "boot-md", "ghost"),
        fc.record({ enabled: fc.boolean() }, { requiredKeys: [] }),
        { maxKeys: 2 },
      ),
      { nil: undefined, freq: 2 },
    ),
    load: fc.constantFrom(undefined, undefined, { extraDirs: ["~/empty"] }),
  })
  .map((internal) => ({
    config: `// mine\n${JSON.stringify({ hooks: { internal } }, null, 2)}\n`,
    files: {
      ...hookFiles(".openclaw/hooks/a"),
      ...hookFiles(".openclaw/hooks/b", { hookKey: "k" }),
      ...hookFiles(".openclaw/workspace/hooks/w"),
    },
  }));

test("no save starts or stops a hook that it is not about", async () => {
  await fc.assert(
    fc.asyncProperty(plainInstall, randomIntent, async (layout, intentFor) => {
      const { look, save, running } = workbench(layout);
      const intent = intentFor(await look());
      const others = async () => (await running()).filter((id) => !intent.ids?.includes(id));
      const before = await others();
      expect((await save(intent)).preview.others).toEqual([]);
      expect(await others()).toEqual(before);
    }),
    { seed: 1, numRuns: numRuns * 4 },
  );
});

test("in a tangled install, the preview names exactly the hooks that start and stop", async () => {
  await fc.assert(
    fc.asyncProperty(randomInstall, randomIntent, async (layout, intentFor) => {
      const { look, save } = workbench(layout);
      const running = async () =>
        (await look()).gatewayHooks.filter(({ willLoad }) => willLoad).map(({ folder }) => folder.name);
      const before = await running();
      const { starts, stops } = (await save(intentFor(await look()))).preview;
      expect((await running()).sort()).toEqual(
        [...before.filter((name) => !stops.includes(name)), ...starts].sort(),
      );
    }),
    { seed: 2, numRuns },
  );
});

test("undoing every change, in any order that has no conflict, restores each file byte for byte", async () => {
  let restored = 0;
  await fc.assert(
    fc.asyncProperty(
      fc.oneof(plainInstall, randomInstall),
      fc.array(randomIntent, { minLength: 2, maxLength: 3 }),
      fc.boolean(),
      async (layout, intents, oldestFirst) => {
        const { look, save, read } = workbench(layout);
        const original = FILES.map((file) => read(file));
        const changes = [];
        for (const intentFor of intents) changes.push((await save(intentFor(await look()))).change);

        const undo = (change) => save({ kind: "undo", change });
        const inConflict = [];
        for (const change of (oldestFirst ? changes : changes.toReversed()).filter(Boolean)) {
          await undo(change).catch((error) => {
            expect([oldestFirst, error.code]).toEqual([true, "conflict"]);
            inConflict.unshift(change);
          });
        }
        if (inConflict.length > 0) return;
        expect(FILES.map((file) => read(file))).toEqual(original);
        restored++;
      },
    ),
    { seed: 3, numRuns },
  );
  expect(restored).toBeGreaterThan(numRuns / 2);
});
