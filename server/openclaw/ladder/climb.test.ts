import { statSync } from "node:fs";
import { afterAll, expect, test } from "vitest";
import { removeHomes } from "@/e2e/support/home";
import { hookFiles, layOut } from "@/e2e/support/layout";
import { readInstall } from "../install";
import { expectedHooks, inferHeld } from "./held";
import { describeHook } from "../report";
import { findHook, survey } from "../survey";

afterAll(removeHomes);

const NONE = { bins: [], anyBins: [], env: [], config: [], os: [] };
const on = (...names) => ({
  hooks: { internal: { entries: Object.fromEntries(names.map((name) => [name, { enabled: true }])) } },
});

/** Judges hook `a` against what a gateway has said. `load.after` is the load's time, counted from the files'. */
async function judge({ metadata = {}, config = on("a"), listing, load, lastRun, view }) {
  const { home, host, configFile } = layOut({ files: hookFiles(".openclaw/hooks/a", metadata), config });
  const time = Math.ceil(statSync(configFile).ctimeMs) + (load?.after ?? 1000);
  const hooks = listing ? [{ name: "a", filePath: `${home}/.openclaw/hooks/a/HOOK.md`, ...listing }] : [];
  const gateway = {
    connection: { state: "connected", version: "2026.9.6" },
    hookLists: new Map([["main", { managedHooksDir: `${home}/.openclaw/hooks`, hooks }]]),
    configApplied: true,
    lastLoad: load ? { failures: [], ...load, time } : null,
    refusal: null,
    ...view,
  };
  const result = survey(await readInstall(host), gateway);
  const held = inferHeld(result, gateway);
  const lastRuns = new Map(
    lastRun ? [["a", { time: time + lastRun, outcome: "ok", event: "command:new" }]] : [],
  );
  const evidence = { gateway: result.heardGateway ? gateway : null, held, lastRuns, awaitingGateway: false };
  return { ...describeHook(findHook(result, "a"), result.install, evidence), result, held, time };
}

// prettier-ignore
test.each([
  ["no gateway", { view: { hookLists: new Map() } }, "will-load", "predicted"],
  ["a log that shows no load", {}, "will-load", "predicted"],
  ["a matching count at start-up", { load: { via: "start", count: 1 } }, "loaded", "inferred"],
  ["a count that does not match", { load: { via: "start", count: 0 } }, "unknown", "unknown"],
  ["a reload that succeeded", { load: { via: "reload" } }, "loaded", "inferred"],
  ["a run since the load", { load: { via: "reload" }, lastRun: 5 }, "running", "observed"],
  ["a run before the load", { load: { via: "reload" }, lastRun: -5 }, "loaded", "inferred"],
  ["files newer than the load", { load: { via: "reload", after: -60_000 } }, "needs-reload", "inferred"],
  ["a config that is not in force", { load: { via: "reload", after: -60_000 }, view: { configApplied: false } }, "will-load", "predicted"],
  ["a failure in the log", { load: { via: "start", count: 0, failures: [{ hook: "a", reason: "boom" }] } }, "failed-to-load", "observed"],
  ["a reload refused over this hook", { view: { configApplied: false, refusal: { time: Infinity, reason: "Failed to load hook a: boom" } } }, "failed-to-load", "observed"],
])("%s", async (_, situation, verdict, basis) => {
  const hook = await judge(situation);
  expect([hook.verdict, hook.ladder[4].basis]).toEqual([verdict, basis]);
});

test("the gateway's environment wins, and the disagreement is shown", async () => {
  const requirements = { ...NONE, env: ["ONLY_THERE"] };
  const hook = await judge({
    metadata: { requires: { env: ["ONLY_THERE"] } },
    listing: { requirements, missing: NONE },
  });
  expect(hook).toMatchObject({
    verdict: "will-load",
    problems: [{ code: "gateway-disagrees", severity: "info" }],
  });
});

test("a program that only this shell has blocks the hook", async () => {
  const requirements = { ...NONE, bins: ["sh"] };
  const hook = await judge({
    metadata: { requires: { bins: ["sh"] } },
    listing: { requirements, missing: requirements },
  });
  expect(hook).toMatchObject({
    verdict: "blocked",
    problems: [{ message: expect.stringContaining("not on the gateway's") }],
  });
});

test("another install's gateway is not believed", async () => {
  const hookLists = new Map([["main", { managedHooksDir: "/elsewhere/hooks", hooks: [] }]]);
  const hook = await judge({ load: { via: "reload" }, view: { hookLists } });
  expect([hook.verdict, hook.result.problems[0].code]).toEqual(["will-load", "other-gateway"]);
});

test("runs are expected only since the load, a family's listeners first", async () => {
  const { held, time } = await judge({
    config: on("a", "session-memory", "command-logger"),
    load: { via: "reload" },
  });
  expect(expectedHooks(held, "command:new", time + 1)).toEqual(["command-logger", "session-memory", "a"]);
  expect(expectedHooks(held, "command:new", time - 1)).toEqual([]);
});
