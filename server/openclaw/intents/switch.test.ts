import { readFileSync } from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import { removeHomes } from "@/e2e/support/home";
import { hookFiles } from "@/e2e/support/layout";
import { workbench } from "@/e2e/support/workbench";
import { writeEdits } from "@/server/changes/write";
import { isOn, select } from "../selection";
import { afterFlips, planFlips } from "./flips";

afterAll(removeHomes);

async function plan(layout, name, on) {
  const bench = workbench(layout);
  return { ...bench, ...(await bench.plan({ kind: "switch", ids: [name], on })) };
}

describe("in every selection state", () => {
  const NAMES = ["a", "b", "c", "d"];
  const states = (keys) =>
    fc.record({
      master: fc.constantFrom(undefined, true, true, false),
      entries: fc
        .dictionary(
          fc.constantFrom(...keys, " a", "", "ghost"),
          fc.record({ enabled: fc.boolean() }, { requiredKeys: [] }),
          { maxKeys: 3 },
        )
        .map((entries) => new Map(Object.entries(entries))),
      hasExtraDirs: fc.constantFrom(false, false, false, true),
      packs: fc.constantFrom({}, {}, {}, { kit: { hooks: ["b", "c"] } }, { kit: { hooks: [] } }),
    });
  const hooks = (sources, keyOf) =>
    fc.tuple(
      ...NAMES.map((name) =>
        fc.record({
          name: fc.constant(name),
          key: keyOf(name),
          root: fc.record({ source: fc.constantFrom(...sources) }),
        }),
      ),
    );

  test("one click moves that hook and no other", () => {
    const ownKeys = hooks(["bundled", "managed", "workspace"], (name) =>
      fc.constantFrom(name, `key-${name}`),
    );
    const keys = NAMES.flatMap((name) => [name, `key-${name}`]);
    fc.assert(
      fc.property(states(keys), ownKeys, fc.boolean(), (input, [target, ...others], on) => {
        const after = select(afterFlips(input, planFlips(input, target, others, on)));
        expect(isOn(after, target)).toBe(on);
        if (input.master === false && on) return;
        expect(others.map((hook) => isOn(after, hook))).toEqual(
          others.map((hook) => isOn(select(input), hook)),
        );
      }),
      { seed: 1, numRuns: 5000 },
    );
  });

  test("with shared keys and plugins' hooks, only a hook that shares a name or key may move too", () => {
    const anyKeys = hooks(["plugin", "managed", "workspace"], (name) =>
      fc.constantFrom(name, name, "k", ...NAMES),
    );
    fc.assert(
      fc.property(states([...NAMES, "k"]), anyKeys, fc.boolean(), (input, [target, ...others], on) => {
        const flips = planFlips(input, target, others, on);
        if (!flips) return void expect([target.root.source, on]).toEqual(["plugin", false]);
        const after = select(afterFlips(input, flips));
        expect(isOn(after, target)).toBe(on);
        if (input.master === false) return;
        const sharesKey = (hook) =>
          [target, ...others].some(
            (other) =>
              other !== hook && [other.key, other.name].some((it) => it === hook.key || it === hook.name),
          );
        expect(
          others.filter((hook) => isOn(after, hook) !== isOn(select(input), hook) && !sharesKey(hook)),
        ).toEqual([]);
      }),
      { seed: 2, numRuns: 5000 },
    );
  });
});

test("only the value changes in a file with comments, CRLF and a reference", async () => {
  const config =
    "\uFEFF{ // 설정\r\n\tgateway: {auth: {token: '${TOKEN}'}},\r\n\thooks: {internal: {entries: {'boot-md': {enabled: true /* why */},},},},\r\n}";
  const { edits } = await plan({ config, env: { TOKEN: "secret" } }, "boot-md", false);
  expect(edits.map(({ after }) => after)).toEqual([config.replace("true", "false")]);
});

test("a key is edited in the include that has the last word on it", async () => {
  const entry = "{internal: {entries: {'boot-md': {enabled: true}}}}";
  const files = { ".openclaw/one.json5": entry, ".openclaw/two.json5": entry };
  const { edits } = await plan(
    { config: "{hooks: {$include: ['one.json5', 'two.json5']}}", files },
    "boot-md",
    false,
  );
  expect(edits.map((edit) => [path.basename(edit.path), edit.after])).toEqual([
    ["two.json5", entry.replace("true", "false")],
  ]);
});

test("a first switch creates the config, and leaves the master switch alone", async () => {
  const { edits, configFile } = await plan({}, "command-logger", true);
  await writeEdits(edits);
  expect(JSON.parse(readFileSync(configFile, "utf8"))).toEqual({
    hooks: { internal: { entries: { "command-logger": { enabled: true } } } },
  });
});

test("turning one off under the bare master switch names the rest, and says so", async () => {
  const { preview } = await plan({ config: { hooks: { internal: { enabled: true } } } }, "boot-md", false);
  expect(preview).toMatchObject({
    starts: [],
    stops: ["boot-md"],
    others: [],
    notes: [expect.stringContaining("allowlist"), expect.stringContaining("keep 4 other hooks as before")],
  });
});

test("bundled hooks stay on even where the package is not found", async () => {
  const layout = {
    files: hookFiles(".openclaw/hooks/a"),
    config: { hooks: { internal: { enabled: true } } },
    env: { OPENCLAW_BUNDLED_HOOKS_DIR: "" },
  };
  const { edits } = await plan(layout, "a", false);
  expect(JSON.parse(edits[0].after).hooks.internal.entries["session-memory"]).toEqual({ enabled: true });
});

test("with the master switch off, the hooks that would start are named", async () => {
  const config = {
    hooks: { internal: { enabled: false, entries: { "session-memory": { enabled: true } } } },
  };
  expect((await plan({ config }, "boot-md", true)).preview.others).toEqual(["session-memory"]);
});

describe("a hook that cannot import", () => {
  const files = hookFiles(".openclaw/hooks/broken", {}, "export default (\n");
  const on = { hooks: { internal: { entries: { broken: { enabled: true } } } } };

  test("is refused, with the reason", async () => {
    await expect(plan({ files, config: {} }, "broken", true)).rejects.toThrow(
      /every later reload.*handler\.js/,
    );
  });

  test("is warned of when it will block another change", async () => {
    expect((await plan({ files, config: on }, "boot-md", true)).preview.warnings).toEqual([
      expect.stringContaining("`broken`"),
    ]);
  });

  test("shares one warning with others like it", async () => {
    const both = {
      files: { ...files, ...hookFiles(".openclaw/hooks/worse", {}, "export default (\n") },
      config: { hooks: { internal: { entries: { broken: { enabled: true }, worse: { enabled: true } } } } },
    };
    expect((await plan(both, "boot-md", true)).preview.warnings).toEqual([
      expect.stringContaining("until `broken` and `worse` are fixed"),
    ]);
  });

  test("can be turned off", async () => {
    expect((await plan({ files, config: on }, "broken", false)).preview).toMatchObject({
      warnings: [],
      diffs: [{}],
    });
  });
});

test("many hooks move in one change, and the rest stay", async () => {
  const { save, running } = workbench({ config: { hooks: { internal: { enabled: true } } } });
  await save({ kind: "switch", ids: ["boot-md", "command-logger", "session-memory"], on: false });
  expect(await running()).toEqual(["bootstrap-extra-files", "compaction-notifier"]);
});

test("a file that is included twice is left alone, and the key goes beside its include", async () => {
  const shared = { $include: "on.json5" };
  const config = {
    cron: shared,
    hooks: { internal: { entries: { "boot-md": shared, "session-memory": shared } } },
  };
  const { save, running, read } = workbench({ config, files: { ".openclaw/on.json5": "{enabled: true}" } });
  await save({ kind: "switch", ids: ["boot-md"], on: false });
  expect([await running(), read(".openclaw/on.json5")]).toEqual([["session-memory"], "{enabled: true}"]);
});

test("the entry of a hook that is gone can be turned off", async () => {
  const { edits } = await plan(
    { config: { hooks: { internal: { entries: { gone: { enabled: true } } } } } },
    "gone",
    false,
  );
  expect(edits[0].after).toContain('"enabled": false');
});
