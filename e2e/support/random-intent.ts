import fc from "fast-check";
import type { Intent } from "@/lib/intent";
import type { Survey } from "@/server/openclaw/survey";

const option = fc.oneof(
  fc.constantFrom("text", "따옴표 \"'\\", "${FROM_DOTENV}", 0, -1.5, true, null),
  fc.array(fc.constantFrom("a/AGENTS.md", "*/SOUL.md"), { maxLength: 3 }),
  fc.record({ depth: fc.nat(3), "two words": fc.boolean() }),
);
const optionName = fc.constantFrom("paths", "limit", "a.b", "설정");

const variable = fc.record({
  name: fc.constantFrom("NEW_ONE", "NEW_TWO"),
  place: fc.constantFrom("entry", "entry", "dotenv", "vars"),
  value: fc.constantFrom("plain", "two words # and more", null),
});

/** A change that a user could ask of whatever install it is given. */
export const randomIntent: fc.Arbitrary<(survey: Survey) => Intent> = fc
  .record({
    kind: fc.constantFrom("switch", "settings", "settings", "drop", "folders"),
    pick: fc.nat(),
    set: fc.dictionary(optionName, option, { maxKeys: 2, noNullPrototype: true }),
    remove: fc.array(optionName, { maxLength: 1 }),
    variables: fc.array(variable, { maxLength: 2 }),
    extraDirs: fc.subarray(["~/empty", "~/nothing"]),
  })
  .map(({ kind, pick, extraDirs, ...settings }) => ({ gatewayHooks, install }) => {
    const hooks = gatewayHooks.filter(
      (it) => it.folder.root.source !== "plugin" && (it.on || !it.breaksReload),
    );
    const { id, on } = hooks[pick % hooks.length];
    const orphan = [...install.selection.entries.keys()].find(
      (key) => !gatewayHooks.some(({ folder }) => folder.key === key),
    );
    if (kind === "switch") return { kind, ids: [id], on: !on };
    if (kind === "folders") return { kind: "all-hooks", extraDirs };
    if (kind === "drop" && orphan !== undefined) return { kind: "move-entry", from: orphan };
    return { kind: "settings", id, ...settings };
  });
