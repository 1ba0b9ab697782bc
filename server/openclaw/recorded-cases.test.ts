import { afterAll, describe, expect, test } from "vitest";
import { removeHomes } from "@/e2e/support/home";
import { layOutCase } from "@/e2e/support/layout";
import cases from "./fixtures/recorded-2026.9.6.json";
import { readInstall } from "./install";
import { listJson } from "./list-json";
import { survey } from "./survey";

afterAll(removeHomes);

/** Answers that need code to run. From files, Hookscope must say that it does not know. */
const ONLY_BY_RUNNING = { "requires-config": ["runtime-default"] };
const REGISTERED_IN_CODE = { "plugin-allowlist-and-api": ["p-api"] };

// The cases were recorded on Linux, and some name it in `os`.
describe.runIf(process.platform === "linux")("the answers of the real OpenClaw 2026.9.6", () => {
  test.each(cases)("$id: $why", async (recorded) => {
    const { id, expected } = recorded;
    const { home, host } = layOutCase(recorded);
    if (expected.startError) {
      await expect(readInstall(host)).rejects.toMatchObject({
        problem: { severity: "error", place: { line: 1 } },
      });
      return;
    }

    const result = survey(await readInstall(host), null);
    const names = (willLoad) =>
      result.gatewayHooks.filter((hook) => willLoad.includes(hook.willLoad)).map(({ folder }) => folder.name);
    expect(names([true, null])).toEqual(expected.loaded);
    expect(names([null])).toEqual(ONLY_BY_RUNNING[id] ?? []);

    const list = JSON.parse(JSON.stringify(listJson(result)).replaceAll(home, "~"));
    const rootCodes = list.problems.map(({ code }) => code);
    if (expected.listError) {
      expect(rootCodes).toContain(
        expected.listError === "agent-required" ? "gateway-workspace" : "retired-key",
      );
      return;
    }
    const inCode = REGISTERED_IN_CODE[id] ?? [];
    if (inCode.length > 0) expect(rootCodes).toContain("plugin-hooks-unknown");
    const { workspaceDir, managedHooksDir } = expected;
    const hooks = expected.hooks.filter(({ name }) => !inCode.includes(name));
    const withNulls = list.hooks.map((hook) => ({ blockedReason: null, pluginId: null, ...hook }));
    expect({ ...list, hooks: withNulls }).toMatchObject({ workspaceDir, managedHooksDir, hooks });

    for (const hook of list.hooks.filter(({ willLoad, disabled }) => !willLoad && !disabled)) {
      expect(hook.problems, `why ${hook.name} does not load`).not.toEqual([]);
    }
  });
});
